package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** The primitives on plain loops and, if this JVM has them, on vectors, with 1 to 6 threads. */
final class Variants {
  private static final List<JvmPrimitives> ALL = all();

  private Variants() {}

  static JvmPrimitives plain(int threads) {
    return new JvmPrimitives(
        new Workers(threads),
        Precision.fixed(true, new PlainFloats()),
        Precision.fixed(false, new PlainDoubles()));
  }

  static JvmPrimitives vector(int threads) {
    return new JvmPrimitives(
        new Workers(threads),
        Precision.fixed(true, VectorApi.load(true)),
        Precision.fixed(false, VectorApi.load(false)));
  }

  private static List<JvmPrimitives> all() {
    List<JvmPrimitives> all = new ArrayList<>(List.of(plain(1), plain(6)));
    all.add(JvmPrimitives.vectorApiAvailable() ? vector(2) : plain(2));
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
