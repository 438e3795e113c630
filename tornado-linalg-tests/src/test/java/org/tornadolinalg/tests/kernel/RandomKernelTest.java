package org.tornadolinalg.tests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.BOOL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.runtime.Backends;

/** Seeded random kernels give the interpreter's bits on the device. */
class RandomKernelTest {
  private static final Rig RIG = new Rig();
  private static final int ITEMS = 5 * RandomKernel.GROUP;
  private static final int KERNELS =
      Integer.getInteger(
          "tornadolinalg.test.kernels", Backends.choose().name().equals("jvm") ? 60 : 8);

  @AfterAll
  static void close() {
    RIG.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, KERNELS);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void elementKernel(int seed) {
    check(RandomKernel.perElement(seed), seed, ITEMS - 3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void groupKernel(int seed) {
    check(RandomKernel.perGroup(seed, 8), seed, ITEMS / RandomKernel.GROUP);
  }

  @Test
  @Tag("jvm")
  void phasesTooLongForOneMethod() {
    for (int seed = 0; seed < 6; seed++) {
      check(RandomKernel.perGroup(seed, 40), seed, 2);
    }
  }

  private static void check(Kernel kernel, int seed, int count) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Rig.Data> operands = new ArrayList<>();
    for (DType type : RandomKernel.TYPES) {
      operands.add(
          Rig.Data.of(type, Stream.generate(() -> draw(type, random)).limit(ITEMS + 1).toList()));
    }
    RandomKernel.TYPES.forEach(
        type -> operands.add(Rig.Data.zeros(type, ITEMS * RandomKernel.OUTPUTS)));
    List<Number[]> expected = RIG.interpret(kernel, operands, count);
    List<Number[]> actual = RIG.launch(kernel, operands, count);
    for (int b = 0; b < operands.size(); b++) {
      int at = Arrays.mismatch(actual.get(b), expected.get(b));
      if (at >= 0) {
        assertThat(actual.get(b)[at])
            .as("seed %d, operand %d, element %d", seed, b, at)
            .isEqualTo(expected.get(b)[at]);
      }
    }
  }

  private static Number draw(DType type, SplittableRandom random) {
    if (type == BOOL) {
      return random.nextInt(2);
    }
    List<? extends Number> edges =
        type.isFloating() ? MiscompilationTest.REALS : MiscompilationTest.INTEGERS;
    if (random.nextInt(4) == 0) {
      return edges.get(random.nextInt(edges.size()));
    }
    return type.isFloating()
        ? (Number) random.nextDouble(-9, 9)
        : (Number) random.nextLong(-99, 99);
  }
}
