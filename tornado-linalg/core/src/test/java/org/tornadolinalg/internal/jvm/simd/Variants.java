package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.tornadolinalg.internal.jvm.loops.Loop;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.Precision.Registers;
import org.tornadolinalg.internal.jvm.loops.VectorApi;
import org.tornadolinalg.internal.jvm.threads.Workers;

/**
 * The primitives on plain loops, on vectors if this JVM has them, and on a mixture that changes at
 * every call, with 1 to 6 threads.
 */
final class Variants {
  /** The registers of a machine with AVX2. */
  private static final Registers USUAL = new Registers(256, 16);

  private static final List<JvmPrimitives> ALL = all();

  private Variants() {}

  static JvmPrimitives plain(int threads) {
    return of(threads, USUAL, (_, _) -> false);
  }

  static JvmPrimitives of(int threads, Registers registers, Loop.Policy policy) {
    return on(
        threads, new Precision(true, registers, policy), new Precision(false, registers, policy));
  }

  private static JvmPrimitives on(int threads, Precision floats, Precision doubles) {
    // Cold loops would keep small work on one thread.
    floats.expect(Integer.MAX_VALUE);
    doubles.expect(Integer.MAX_VALUE);
    return new JvmPrimitives(new Workers(threads), floats, doubles);
  }

  private static List<JvmPrimitives> all() {
    List<JvmPrimitives> all = new ArrayList<>(List.of(plain(1), plain(6)));
    if (VectorApi.available()) {
      Precision.SINGLE.warmUp();
      Precision.DOUBLE.warmUp();
      all.add(on(2, Precision.SINGLE, Precision.DOUBLE));
      Random coin = new Random(5);
      all.add(of(3, VectorApi.registers(), (_, _) -> coin.nextBoolean()));
    }
    return all;
  }

  /** Runs each variant on a copy of the target, checks that the bits agree, and returns one. */
  static Sample run(Sample target, BiConsumer<JvmPrimitives, Block> call) {
    Sample first = target.copy();
    call.accept(ALL.getFirst(), first.block());
    for (int i = 1; i < ALL.size(); i++) {
      Sample other = target.copy();
      call.accept(ALL.get(i), other.block());
      assertThat(Arrays.mismatch(other.bytes(), first.bytes()))
          .as("first differing byte of variant %d in %s", i, target)
          .isEqualTo(-1);
    }
    return first;
  }

  /** Runs one variant after another on a copy of the target, and returns them all. */
  static List<Sample> runEach(Sample target, BiConsumer<JvmPrimitives, Block> call) {
    List<Sample> results = new ArrayList<>();
    for (JvmPrimitives primitives : ALL) {
      results.add(target.copy());
      call.accept(primitives, results.getLast().block());
    }
    return results;
  }
}
