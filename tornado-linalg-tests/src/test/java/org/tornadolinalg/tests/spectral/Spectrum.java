package org.tornadolinalg.tests.spectral;

import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.tests.support.Host;

/** Matrices with known singular values or eigenvalues. */
enum Spectrum {
  SPREAD,
  GRADED,
  CLUSTERED,
  RANK_DEFICIENT,
  ZERO;

  /** Returns value i of n, descending. */
  double value(int i, int n) {
    return switch (this) {
      case SPREAD -> 2 - (double) i / n;
      case GRADED -> Math.pow(10, -25.0 * i / n);
      case CLUSTERED -> (i < n / 2 ? 2 : 1) - 1e-13 * i;
      case RANK_DEFICIENT -> i < (n + 1) / 2 ? 2 - (double) i / n : 0;
      case ZERO -> 0;
    };
  }

  Host values(int n) {
    return Host.of(n, 1, (i, _) -> Complex.of(value(i, n), 0));
  }

  /** Returns {@code U·Σ·Vᴴ} for orthonormal columns that follow from the seed. */
  Host matrix(DType dtype, int rows, int cols, long seed) {
    int k = Math.min(rows, cols);
    return basis(dtype, rows, k, seed)
        .times(values(k).asDiagonal())
        .times(basis(dtype, cols, k, seed + 9).adjoint());
  }

  /** Returns the first columns of a product of three reflections. */
  static Host basis(DType dtype, int rows, int cols, long seed) {
    Host q = Host.of(rows, cols, (i, j) -> i == j ? Host.ONE : Host.ZERO);
    for (int r = 0; r < 3 && rows > 0; r++) {
      Host v = Host.random(dtype, rows, 1, seed + r);
      q = q.minus(v.times(v.adjoint().times(q)).times(2 / (v.norm() * v.norm())));
    }
    return q;
  }
}
