package org.tornadolinalg;

/** Operations that share their kernels, and are warmed up together. More may be added. */
public enum OperationFamily {
  /** Uploads, downloads, fills, random arrays and copies. */
  COPIES,
  /** Sums, differences, scalings, element-wise products and quotients, and axpy. */
  ARITHMETIC,
  /** Sums, extremes, truth tests, inner products and norms, whole or along an axis. */
  REDUCTIONS,
  /** Cumulative sums and products. */
  SCANS,
  /** Sorting, searching and gathering. */
  ORDERING,
  /** Matrix products. */
  MATMUL,
  /** Kronecker products. */
  KRON,
  /** Cholesky, LU, solve, inv and det. */
  SOLVE,
  /** The pseudo-inverse, QR, least squares and the SVD. */
  PINV,
  /** Hermitian eigenvalues. */
  EIGH
}
