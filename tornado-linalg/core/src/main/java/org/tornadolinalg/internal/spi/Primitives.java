package org.tornadolinalg.internal.spi;

/**
 * Routines that a device runs faster than the portable kernels, which always exist beside them.
 *
 * <p>The blocks of one call share one of the four floating types. A destination is never
 * conjugated, and overlaps no source. No block is empty. Calls come from one thread at a time, and
 * the same input gives the same bits, whatever ran before.
 */
public interface Primitives {
  /**
   * Sets {@code C = alpha·A·B + beta·C}. With {@code beta} 0, C is not read. With {@code
   * lowerOnly}, C is square and what lies above its diagonal may be left with any values.
   */
  void gemm(double alpha, Block a, Block b, double beta, Block c, boolean lowerOnly);

  /**
   * Overwrites B with {@code L⁻¹·B} by substitution. Only the lower triangle of L is read, and with
   * {@code unitDiagonal} not its diagonal. L has at most 64 rows. An upper triangle arrives as a
   * lower one, through negative strides.
   */
  void solveLower(Block l, boolean unitDiagonal, Block b);

  /**
   * Overwrites a real panel, which has no more columns than rows, with its LU factors under partial
   * pivoting. A tie goes to the upper row, and a zero pivot divides nothing.
   *
   * @param pivots gets, for each column, the row of the panel that was swapped with that column's
   */
  void factorLu(Block panel, int[] pivots);

  /** Copies between blocks of one shape, one of which is stored by rows and one by columns. */
  void transposingCopy(Block source, Block target);

  /** Sets the 1×1 {@code target} to the pairwise sum of a contiguous row. */
  void sum(Block row, Block target);
}
