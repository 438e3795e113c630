package org.tornadolinalg.internal.jvm.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;

class GemmTest {
  private static final double[] FACTORS = {1, 1, 0, -1, 0.375};

  @FloatingTypes
  void smallShapesMatchThePlainFormula(DType dtype) {
    Random random = new Random(1);
    for (int trial = 0; trial < 150; trial++) {
      int bound = trial % 2 == 0 ? 6 : 40;
      int m = random.nextInt(1, bound);
      boolean lowerOnly = trial % 5 == 0;
      check(
          random,
          dtype,
          m,
          lowerOnly ? m : random.nextInt(1, bound),
          random.nextInt(1, bound),
          lowerOnly);
    }
  }

  @FloatingTypes
  void shapesBeyondEachBlockSizeMatchThePlainFormula(DType dtype) {
    int[][] shapes = {
      {67, 131, 257}, {2100, 5, 9}, {7, 2100, 3}, {9, 300, 520}, {3, 2, 16_411}, {1, 1, 270_001},
      {1025, 1, 67}, {1, 1025, 67}, {1, 67, 1100}, {67, 1, 1100}, {2100, 1, 3}, {1, 17, 16_500}
    };
    Random random = new Random(2);
    for (int[] shape : shapes) {
      check(random, dtype, shape[0], shape[1], shape[2], false);
      check(random, dtype, shape[0], shape[1], shape[2], false);
    }
  }

  @FloatingTypes
  void lowerOnlyLeavesTheRestAlone(DType dtype) {
    Random random = new Random(3);
    for (int[] shape : new int[][] {{257, 7}, {131, 33}, {101, 5}, {141, 260}, {3, 16_400}}) {
      check(random, dtype, shape[0], shape[0], shape[1], true);
    }
  }

  @Test
  void lowerOnlySpansSeveralPackedBlocksInBothLayouts() {
    Random random = new Random(10);
    Sample a = Sample.random(random, DType.F32, 1041, 2, false);
    Sample byRows = Sample.filled(DType.F32, 1041, 1041, 0.5, 0);
    for (Sample c : new Sample[] {byRows, byRows.transposed()}) {
      Sample actual =
          Variants.run(
              c, (p, target) -> p.gemm(-1, a.block(), a.transposed().block(), 1, target, true));
      assertThat(actual.distance(formula(-1, a, a.transposed(), 1, c, true)))
          .isLessThan(4 * DType.F32.epsilon());
    }
  }

  @FloatingTypes
  void zeroBetaDoesNotReadC(DType dtype) {
    for (int[] shape : new int[][] {{9, 11, 5}, {20, 1, 20}, {1, 20, 20}, {2, 2, 16_400}}) {
      Sample a = Sample.filled(dtype, shape[0], shape[2], 1, 0);
      Sample b = Sample.filled(dtype, shape[2], shape[1], 1, 0);
      Sample c = Sample.filled(dtype, shape[0], shape[1], Double.NaN, Double.NaN);
      for (double alpha : new double[] {1, 2}) {
        Sample actual =
            Variants.run(c, (p, target) -> p.gemm(alpha, a.block(), b.block(), 0, target, false));
        assertThat(actual.distance(Sample.filled(dtype, shape[0], shape[1], alpha * shape[2], 0)))
            .isZero();
      }
    }
  }

  @FloatingTypes
  void nonFiniteValuesReachOnlyTheirOwnRowOrColumn(DType dtype) {
    Random random = new Random(4);
    for (int trial = 0; trial < 30; trial++) {
      int m = trial % 3 == 0 ? 1 : 19;
      int n = trial % 3 == 1 ? 1 : 21;
      Sample a = Sample.random(random, dtype, m, 37, true);
      Sample b = Sample.random(random, dtype, 37, n, true);
      Sample c = Sample.random(random, dtype, m, n, false);
      double special = trial % 2 == 0 ? Double.NaN : Double.POSITIVE_INFINITY;
      int inner = random.nextInt(37);
      a.set(m - 1, inner, m == 1 ? 0 : special, 0);
      b.set(inner, n - 1, m == 1 ? special : 0, 0);
      double alpha = trial % 5 == 0 ? 0 : 1;
      Sample expected = formula(alpha, a, b, 1, c, false);
      for (Sample actual :
          Variants.runEach(
              c, (p, target) -> p.gemm(alpha, a.block(), b.block(), 1, target, false))) {
        for (int i = 0; i < m; i++) {
          for (int j = 0; j < n; j++) {
            assertThat(kind(actual.re(i, j))).isEqualTo(kind(expected.re(i, j)));
            assertThat(kind(actual.im(i, j))).isEqualTo(kind(expected.im(i, j)));
          }
        }
      }
    }
  }

  @Test
  void longSinglePrecisionProductsDoNotDrift() {
    int k = 1_000_003;
    Sample ones = Sample.filled(DType.F32, k, 2, 1, 0);
    for (int m = 1; m <= 2; m++) {
      Sample a = Sample.filled(DType.F32, m, k, 0.1, 0);
      Sample c =
          Variants.run(
              Sample.filled(DType.F32, m, 2, 0, 0),
              (p, target) -> p.gemm(1, a.block(), ones.block(), 0, target, false));
      // One running sum would be 1% off.
      assertThat(c.re(0, 0)).isCloseTo((double) 0.1f * k, withinPercentage(5e-4));
    }
  }

  @Test
  void heapBlocksMatchThePlainFormula() {
    Random random = new Random(5);
    JvmPrimitives primitives = Variants.plain(2);
    for (int trial = 0; trial < 40; trial++) {
      DType dtype = trial % 2 == 0 ? DType.F64 : DType.C128;
      int m = trial % 5 == 0 ? 1 : random.nextInt(1, 70);
      int n = trial % 7 == 0 ? 1 : random.nextInt(1, 70);
      int k = random.nextInt(1, 70);
      Sample a = Sample.random(random, dtype, m, k, true);
      Sample b = Sample.random(random, dtype, k, n, true);
      Sample c = Sample.random(random, dtype, m, n, false);
      Block actual = c.onHeap();
      primitives.gemm(-1, a.onHeap(), b.onHeap(), 0.5, actual, false);
      assertThat(actual.data().toArray(JAVA_DOUBLE))
          .containsExactly(
              formula(-1, a, b, 0.5, c, false).onHeap().data().toArray(JAVA_DOUBLE),
              within(4 * k * dtype.epsilon()));
    }
  }

  private static String kind(double value) {
    return Double.isFinite(value) ? "finite" : Double.toString(value);
  }

  private static void check(Random random, DType dtype, int m, int n, int k, boolean lowerOnly) {
    Sample a = Sample.random(random, dtype, m, k, true);
    Sample b = Sample.random(random, dtype, k, n, true);
    Sample c = Sample.random(random, dtype, m, n, false);
    double alpha = random.nextBoolean() ? 1 : -0.75;
    double beta = FACTORS[random.nextInt(FACTORS.length)];
    Sample actual =
        Variants.run(
            c, (p, target) -> p.gemm(alpha, a.block(), b.block(), beta, target, lowerOnly));
    assertThat(actual.distance(formula(alpha, a, b, beta, c, lowerOnly)))
        .as("%s times %s into %s", a, b, c)
        .isLessThanOrEqualTo(2 * (k + 2) * dtype.epsilon());
  }

  private static Sample formula(
      double alpha, Sample a, Sample b, double beta, Sample c, boolean lowerOnly) {
    double[][] rows = a.toRows();
    double[][] columns = b.transposed().toRows();
    Sample result = c.copy();
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < (lowerOnly ? i + 1 : columns.length); j++) {
        double[] x = rows[i];
        double[] y = columns[j];
        double re = 0;
        double im = 0;
        for (int p = 0; p < x.length; p += 2) {
          re += x[p] * y[p] - x[p + 1] * y[p + 1];
          im += x[p] * y[p + 1] + x[p + 1] * y[p];
        }
        result.set(i, j, alpha * re + beta * c.re(i, j), alpha * im + beta * c.im(i, j));
      }
    }
    return result;
  }
}
