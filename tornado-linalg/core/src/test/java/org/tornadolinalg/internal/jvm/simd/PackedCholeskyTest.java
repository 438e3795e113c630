package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.tornadolinalg.DType;

class PackedCholeskyTest {
  @FloatingTypes
  void theFactorGivesTheLowerHalfInPlaceOrFromAnotherMatrix(DType dtype) {
    Random random = new Random(10);
    for (int n : new int[] {1, 5, 64, 129, 257}) {
      Sample a = Sample.definite(random, dtype, n);
      for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
          a.set(i, j, Double.NaN, Double.NaN);
        }
      }
      Sample target = Sample.filled(dtype, n, n, Double.NaN, Double.NaN).transposed();
      Sample l =
          Variants.run(
              target, (p, block) -> assertThat(p.factorCholesky(a.block(), block)).isZero());
      double unit = (n + 1) * Math.sqrt(n) * dtype.epsilon();
      assertThat(distanceOfSquare(l, a) / unit).as("order %d", n).isLessThan(4);

      for (int i = 0; i < n * n; i++) {
        target.set(i / n, i % n, a.re(i / n, i % n), a.im(i / n, i % n));
      }
      Sample inPlace = Variants.run(target, (p, block) -> p.factorCholesky(block, block));
      assertThat(inPlace.distance(l)).isZero();
    }
  }

  @FloatingTypes
  void theFirstPivotThatIsNotPositiveStopsEveryBand(DType dtype) {
    int n = 290;
    for (int fault : new int[] {0, 31, 32, 64, 200, n - 1}) {
      Sample a = Sample.definite(new Random(fault), dtype, n);
      a.set(n - 1, n - 1, -1, 0);
      a.set(fault, fault, fault % 2 == 0 ? -1 : Double.NaN, 0);
      Variants.runEach(
          a.transposed(),
          (p, block) -> assertThat(p.factorCholesky(block, block)).isEqualTo(fault + 1));
    }
  }

  /** Whole rows of L are multiplied, so its zeros count too. */
  private static double distanceOfSquare(Sample l, Sample a) {
    double[][] rows = l.toRows();
    double error = 0;
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j <= i; j++) {
        double re = 0;
        double im = 0;
        for (int p = 0; p < 2 * rows.length; p += 2) {
          re += rows[i][p] * rows[j][p] + rows[i][p + 1] * rows[j][p + 1];
          im += rows[i][p + 1] * rows[j][p] - rows[i][p] * rows[j][p + 1];
        }
        error = Math.max(error, Math.hypot(re - a.re(i, j), im - a.im(i, j)));
      }
    }
    return error;
  }
}
