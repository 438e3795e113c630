package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.tests.support.Host;

/** Matrices with known properties, and the residuals that judge a factorisation. */
final class Matrices {
  /** How the singular values lie between 1 and 0. */
  enum Spectrum {
    EVEN,
    GRADED,
    CLUSTERED,
    DEFICIENT;

    static final List<Spectrum> INVERTIBLE = List.of(EVEN, GRADED, CLUSTERED);

    double value(int index, int count, DType dtype) {
      double position = (double) index / count;
      return switch (this) {
        case EVEN -> 1 - position / 2;
        case GRADED -> Math.pow(dtype.epsilon(), 0.6 * position);
        case CLUSTERED -> (index % 2 == 0 ? 1 : 1e-3) * (1 + index * dtype.epsilon());
        case DEFICIENT -> index % 2 == 0 ? 1 - position / 2 : 0;
      };
    }
  }

  private Matrices() {}

  /** Returns U·S·Vᴴ. With equal seeds and a square shape it is Hermitian. */
  static Host withValues(
      DType dtype, int rows, int cols, IntToDoubleFunction values, long leftSeed, long rightSeed) {
    Host s = Host.of(rows, cols, (i, j) -> Complex.of(i == j ? values.applyAsDouble(i) : 0, 0));
    return mixRows(dtype, mixRows(dtype, s, leftSeed).adjoint(), rightSeed).adjoint();
  }

  static Host general(DType dtype, int rows, int cols, Spectrum spectrum) {
    int count = Math.min(rows, cols);
    return withValues(dtype, rows, cols, i -> spectrum.value(i, count, dtype), 100, 200);
  }

  static Host positiveDefinite(DType dtype, int n, Spectrum spectrum) {
    return withValues(dtype, n, n, i -> spectrum.value(i, n, dtype), 300, 300);
  }

  /** Applies a few random reflections. */
  private static Host mixRows(DType dtype, Host a, long seed) {
    Host mixed = a;
    for (int round = 0; round < 3 && a.rows() > 0; round++) {
      Host v = Host.random(dtype, a.rows(), 1, seed + round);
      mixed = mixed.minus(v.times(2 / (v.norm() * v.norm())).times(v.adjoint().times(mixed)));
    }
    return mixed;
  }

  static Host real(double[]... rows) {
    return Host.of(rows.length, rows[0].length, (i, j) -> Complex.of(rows[i][j], 0));
  }

  static Host hilbert(int n) {
    return Host.of(n, n, (i, j) -> Complex.of(1.0 / (i + j + 1), 0));
  }

  static Host with(Host a, int row, int col, double value) {
    return Host.of(
        a.rows(), a.cols(), (i, j) -> i == row && j == col ? Complex.of(value, 0) : a.get(i, j));
  }

  /** Returns a random matrix whose every wrapper is well conditioned. */
  static Host dominant(DType dtype, int n, long seed) {
    Host noise = Host.random(dtype, n, n, seed);
    return Host.of(
        n,
        n,
        (i, j) ->
            i == j
                ? noise.get(i, j).plus(Complex.of(3, 0))
                : noise.get(i, j).times(Complex.of(1.0 / n, 0)));
  }

  /** Asserts LAPACK's own test threshold: a residual of at most 30·n·eps. */
  static void assertReproduces(String what, Host expected, Host actual, DType dtype) {
    int n = Math.max(expected.rows(), expected.cols());
    assertThat(expected.minus(actual).norm())
        .as("%s, %s %d×%d", what, dtype, expected.rows(), expected.cols())
        .isLessThanOrEqualTo(30 * n * dtype.epsilon() * expected.norm());
  }

  /** Asserts that X solves a system within 30·n·eps of A·X = B. */
  static void assertSolves(String what, Host a, DeviceArray x, Host b, DType precision) {
    Host solution = Host.of(x);
    assertThat(a.times(solution).minus(b).norm())
        .as("%s gave %s", what, x)
        .isLessThanOrEqualTo(30 * a.rows() * precision.epsilon() * a.norm() * solution.norm())
        .isFinite();
  }
}
