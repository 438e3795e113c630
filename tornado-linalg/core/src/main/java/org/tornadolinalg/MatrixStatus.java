package org.tornadolinalg;

/** How an operation fared on one matrix of a batch. */
public enum MatrixStatus {
  /** Its results are good. */
  OK,
  /** It holds NaN or an infinity, or its factors would. */
  NON_FINITE,
  /** It is singular to the precision of its type. */
  SINGULAR,
  /** It is plainly not Hermitian. */
  NOT_HERMITIAN,
  /** It has no Cholesky factor. */
  NOT_POSITIVE_DEFINITE,
  /** An iteration reached its limit. */
  NOT_CONVERGED
}
