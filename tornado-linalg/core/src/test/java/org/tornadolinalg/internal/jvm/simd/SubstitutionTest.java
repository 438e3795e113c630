package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.tornadolinalg.DType;

class SubstitutionTest {
  @FloatingTypes
  void recoversAKnownSolutionFromTheLowerTriangleAlone(DType dtype) {
    Random random = new Random(6);
    for (int n : new int[] {1, 2, 7, 33, 64}) {
      for (int cols : new int[] {1, 2, 17, 70, 257}) {
        boolean unit = random.nextBoolean();
        Sample l = triangle(random, dtype, n, unit);
        Sample x = Sample.random(random, dtype, n, cols, false);
        Sample actual =
            Variants.run(
                product(l, unit, x), (p, b) -> p.solveTriangular(l.block(), false, unit, b));
        assertThat(actual.distance(x)).as("%s into %s", l, x).isLessThan(16 * dtype.epsilon());
      }
    }
  }

  @FloatingTypes
  void recoversAKnownVectorFromEitherTriangleInEveryLayout(DType dtype) {
    Random random = new Random(9);
    for (int n : new int[] {1, 3, 4, 9, 33, 70, 257}) {
      for (int round = 0; round < 8; round++) {
        boolean unit = round % 2 == 0;
        Sample l = triangle(random, dtype, n, unit);
        Sample x = Sample.random(random, dtype, n, 1, false);
        Sample b = product(l, unit, x);
        Sample down = Variants.run(b, (p, y) -> p.solveTriangular(l.block(), false, unit, y));
        assertThat(down.distance(x)).as("%s into %s", l, x).isLessThan(16 * dtype.epsilon());

        Sample u = Sample.random(random, dtype, n, n, true);
        for (int i = 0; i < n * n; i++) {
          u.set(n - 1 - i / n, n - 1 - i % n, l.re(i / n, i % n), l.im(i / n, i % n));
        }
        Sample up =
            Variants.run(b, (p, y) -> p.solveTriangular(u.block(), true, unit, y.upsideDown()));
        assertThat(up.distance(x)).as("%s into %s", u, x).isLessThan(16 * dtype.epsilon());
      }
    }
  }

  @FloatingTypes
  void dividesAtBothEndsOfTheRange(DType dtype) {
    boolean single = dtype.realType() == DType.F32;
    double huge = single ? 0x1p125 : 0x1p1021;
    double tiny = single ? Float.MIN_VALUE : Double.MIN_VALUE;
    for (double scale : new double[] {huge, 1, tiny}) {
      Sample l = Sample.filled(dtype, 1, 1, 7 * scale, -6 * scale);
      Sample b = Sample.filled(dtype, 1, 37, 6 * scale, 7 * scale);
      Sample x = Variants.run(b, (p, target) -> p.solveTriangular(l.block(), false, false, target));
      for (int j : new int[] {0, 36}) {
        assertThat(x.re(0, j))
            .isCloseTo(dtype.isComplex() ? 0 : 6.0 / 7, within(2 * dtype.epsilon()));
        assertThat(x.im(0, j)).isCloseTo(dtype.isComplex() ? 1 : 0, within(2 * dtype.epsilon()));
      }
    }
  }

  @FloatingTypes
  void aZeroPivotSpoilsOnlyTheRowsFromItsOwn(DType dtype) {
    Sample l = Sample.filled(dtype, 3, 3, 1, 0);
    l.set(1, 1, 0, 0);
    Sample b = Sample.filled(dtype, 3, 40, 2, 0);
    b.set(0, 0, 1, 0);
    for (Sample x :
        Variants.runEach(b, (p, target) -> p.solveTriangular(l.block(), false, false, target))) {
      assertThat(x.re(0, 0)).isEqualTo(1);
      assertThat(x.re(1, 0)).isEqualTo(Double.POSITIVE_INFINITY);
      assertThat(x.re(1, 1)).isNaN();
    }
  }

  /** Well conditioned, with NaN wherever it must not be used. */
  private static Sample triangle(Random random, DType dtype, int n, boolean unit) {
    Sample l = Sample.random(random, dtype, n, n, true);
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        if (j > i || (j == i && unit)) {
          l.set(i, j, Double.NaN, Double.NaN);
        } else if (j == i) {
          l.set(i, j, l.re(i, j) + Math.signum(l.re(i, j)), i % 3 * 2 * l.im(i, j));
        } else {
          l.set(i, j, l.re(i, j) / n, l.im(i, j) / n);
        }
      }
    }
    return l;
  }

  private static Sample product(Sample l, boolean unit, Sample x) {
    double[][] ls = l.toRows();
    double[][] xs = x.toRows();
    Sample b = x.copy();
    for (int i = 0; i < ls.length; i++) {
      if (unit) {
        ls[i][2 * i] = 1;
        ls[i][2 * i + 1] = 0;
      }
      for (int j = 0; j < x.block().cols(); j++) {
        double re = 0;
        double im = 0;
        for (int p = 0; p <= i; p++) {
          re += ls[i][2 * p] * xs[p][2 * j] - ls[i][2 * p + 1] * xs[p][2 * j + 1];
          im += ls[i][2 * p] * xs[p][2 * j + 1] + ls[i][2 * p + 1] * xs[p][2 * j];
        }
        b.set(i, j, re, im);
      }
    }
    return b;
  }
}
