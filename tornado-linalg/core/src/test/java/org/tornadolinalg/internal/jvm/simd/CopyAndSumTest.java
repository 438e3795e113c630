package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Routine;

class CopyAndSumTest {
  @FloatingTypes
  void copiesExactlyBetweenAnyLayouts(DType dtype) {
    Random random = new Random(7);
    for (int rows : new int[] {1, 3, 9, 130, 257}) {
      for (int cols : new int[] {1, 2, 13, 67, 300}) {
        Sample source = Sample.random(random, dtype, rows, cols, true);
        Sample target = Sample.random(random, dtype, rows, cols, false);
        Sample actual =
            Variants.run(target, (p, block) -> p.transposingCopy(source.block(), block));
        for (int i = 0; i < rows; i++) {
          for (int j = 0; j < cols; j++) {
            target.set(i, j, source.re(i, j), source.im(i, j));
          }
        }
        assertThat(actual.distance(target)).as("%s to %s", source, target).isZero();
      }
    }
  }

  @FloatingTypes
  void sumsEveryElementOnce(DType dtype) {
    Random random = new Random(8);
    for (int length : new int[] {1, 2, 31, 257, 1025, 16_385, 100_003}) {
      Sample row = Sample.random(random, dtype, 1, length, true);
      double re = 0;
      double im = 0;
      for (int j = 0; j < length; j++) {
        row.set(0, j, random.nextInt(-99, 100), random.nextInt(-99, 100));
        re += row.re(0, j);
        im += row.im(0, j);
      }
      assertThat(sum(row).distance(Sample.filled(dtype, 1, 1, re, im))).isZero();
    }
  }

  @FloatingTypes
  void aLongSumDoesNotDrift(DType dtype) {
    int length = 1_000_003;
    Sample row = Sample.filled(dtype, 1, length, 0.1, 0.7);
    Sample sum = sum(row);
    assertThat(sum.re(0, 0) / length).isCloseTo(row.re(0, 0), within(0.1 * 8 * dtype.epsilon()));
    assertThat(sum.im(0, 0) / length).isCloseTo(row.im(0, 0), within(0.7 * 8 * dtype.epsilon()));
  }

  @FloatingTypes
  void anInfinityStaysInItsOwnPart(DType dtype) {
    Sample row = Sample.filled(dtype, 1, 100, 1, 2);
    row.set(0, 41, Double.NEGATIVE_INFINITY, 2);
    assertThat(sum(row).re(0, 0)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(sum(row).im(0, 0)).isEqualTo(dtype.isComplex() ? 200 : 0);
  }

  private static Sample sum(Sample row) {
    return Variants.run(
        Sample.filled(row.block().dtype(), 1, 1, 5, 5),
        (p, target) -> p.reduce(Routine.SUM, row.block(), row.block(), target));
  }
}
