package org.tornadolinalg.jmh;

import org.tornadolinalg.OperationFamily;

/** What is computed, with the family that warms it up. */
enum Operation {
  MATMUL(OperationFamily.MATMUL),
  /** AᵀA. */
  GRAM(OperationFamily.MATMUL),
  PINV(OperationFamily.PINV),
  CHOLESKY(OperationFamily.SOLVE),
  SOLVE(OperationFamily.SOLVE),
  /** The factors, which are compared through a solve. Ours is timed with it, and LAPACK's not. */
  LU(OperationFamily.SOLVE),
  LSTSQ(OperationFamily.PINV),
  SVD(OperationFamily.PINV),
  EIGVALSH(OperationFamily.EIGH),
  QR(OperationFamily.PINV),
  EIGH(OperationFamily.EIGH),
  KRON(OperationFamily.KRON),
  TRANSPOSE(OperationFamily.COPIES),
  SUM(OperationFamily.REDUCTIONS),
  DOT(OperationFamily.REDUCTIONS),
  NORM(OperationFamily.REDUCTIONS),
  MAX(OperationFamily.REDUCTIONS),
  SORT(OperationFamily.ORDERING),
  EXP(OperationFamily.ARITHMETIC),
  AXIS_SUM(OperationFamily.REDUCTIONS),
  ANY(OperationFamily.REDUCTIONS),
  CUMSUM(OperationFamily.SCANS),
  /** x·y + z, entry by entry. */
  MAP(OperationFamily.ARITHMETIC),
  /** A copy into an array that exists. */
  COPY(OperationFamily.COPIES),
  /** Sixteen small element-wise operations, each on the result of the last. */
  CHAIN(OperationFamily.ARITHMETIC),
  /** Such a chain in which each step reads the last backwards, so that none can be fused. */
  CROSSED_CHAIN(OperationFamily.ARITHMETIC);

  final OperationFamily family;

  Operation(OperationFamily family) {
    this.family = family;
  }
}
