package org.tornadolinalg.internal.spi;

import java.util.Locale;

/**
 * The steps that a device may run by code of its own, in place of the portable kernels.
 *
 * <p>Each lists its operands, of which the first are written, and then its scalars. No operand is
 * empty, and structure is ignored. One that is written is not conjugated, and overlaps no other.
 * The same input gives the same bits, whatever ran before.
 */
public enum Routine {
  /**
   * C, A, B; alpha, beta, lowerOnly. Sets {@code C = alpha·A·B + beta·C}. With beta 0, C is not
   * read. With lowerOnly, C is square and what lies above its diagonal may be left with any values.
   */
  GEMM(1),

  /**
   * B, T; upper, unitDiagonal. Overwrites B with {@code T⁻¹·B}. Only that triangle of T counts, and
   * with unitDiagonal not its diagonal.
   */
  SOLVE_TRIANGULAR(1),

  /**
   * answer, A. Sets an {@code I32} to 1 if A equals its adjoint exactly, and else to 0. NaN may
   * pass where the upper half shows it, but not as an imaginary part on the diagonal.
   */
  IS_HERMITIAN(1, 1),

  /**
   * copy, sizes, A; divides. Gives each row a size: 4 times the largest power of two within the sum
   * of its entries' larger parts; 4 for a row of zeros; NaN for one that is not finite, or near an
   * end of the range. Copies A, with divides each row over its size. The copy may be A.
   */
  MEASURE_ROWS(2),

  /**
   * findings, signs, LU, sizes; scaled. Writes what {@code ops.solve.Survey} holds of packed
   * factors and the sizes of their matrix's rows: its five numbers in their order, and if scaled
   * its signs.
   */
  SURVEY(2, 2),

  /**
   * panel, swaps, order; first. Overwrites the panel, whose corner is entry (first, first) of a
   * matrix and which has no more columns than rows, with its LU factors under partial pivoting. A
   * tie goes to the upper row, and a zero pivot divides nothing. The {@code I32} vector swaps gets,
   * for each column, the row of the matrix that its pivot came from. The {@code I32} vector order
   * holds the rows of the matrix, swapped alike; the first panel sets it up. Neither has gaps.
   */
  LU_PANEL(3),

  /**
   * panel, T, R. Factors a panel of at most 32 columns and at least as many rows, stored by
   * columns, whose entries are near 1 at most. It becomes V, with its ones and zeros written out,
   * such that the adjoint of {@code I - V·T·Vᴴ} takes the panel to R, whose diagonal is real. T is
   * upper triangular, with its zeros written out; R's lower half may be left with any values.
   */
  QR_PANEL(3),

  /**
   * stacked, A, B. Cuts the rows of A and B evenly into as many bands as stacked has room for, with
   * as many rows for each as A has columns. For a Q that makes a band of A triangular, a band's
   * rows get the first rows of {@code Qᴴ·[A B]}. No square of A's entries leaves the range.
   */
  QR_BANDS(1),

  /** target, source. Copies between matrices of which one is stored by rows, one by columns. */
  TRANSPOSING_COPY(1),

  /**
   * totals, X. Sets each entry of a column to the sum of its row of X, pairwise or compensated. It
   * overflows only if the answer does. Here and in the next six, NaN propagates.
   */
  SUM(1, 1),

  /** totals, X, Y. As {@link #SUM}, of {@code conj(x)·y}. */
  DOT(1, 1),

  /** totals, X. As {@link #SUM}, of {@code |x|²}. */
  SUM_OF_SQUARES(1, 1),

  /** totals, X. The root of that sum, with no overflow or underflow on the way. */
  NORM(1, 1),

  /** totals, X. The largest of each row's real entries. */
  MAX(1, 1),

  /** totals, X. The smallest of them. */
  MIN(1, 1),

  /** totals, X. The largest modulus of a real or imaginary part. */
  MAGNITUDE(1, 1),

  /** sums, row. Sets a contiguous row to the running sums of another, as {@link #SUM} adds. */
  RUNNING_SUM(1),

  /** sorted, x. Sorts a contiguous real column stably, with NaN last and the two zeros equal. */
  SORT(1),

  /** indices, x. Gives the {@code I64} indices that sort it so. */
  ARGSORT(1, 1),

  /**
   * A, values, and U and V if they are wanted. Factors {@code A = U·diag(values)·Vᴴ}, values
   * descending, with unitary U and V even when A is singular. A is square, finite and scaled so
   * that its largest entry is near 1 or all are 0; it may be conjugated, and if not, overwritten.
   * If an iteration reaches its cap, the launch throws {@link
   * org.tornadolinalg.NotConvergedException}.
   */
  SVD(4),

  /**
   * A, values, and V if it is wanted. As {@link #SVD}, for {@code A = V·diag(values)·Vᴴ} with
   * values ascending. Both halves of A are stored.
   */
  EIGH(3),

  /**
   * H, and Z if it is wanted. Overwrites a Hessenberg matrix, scaled as for {@link #SVD}, with
   * {@code T = Qᴴ·H·Q}, and Z with {@code Z·Q}. Both are square and stored by columns. T is upper
   * triangular but for a block {@code [a b; c a]}, with {@code bc < 0}, for each complex pair of a
   * real matrix. Without Z, only the blocks on T's diagonal and the zeros below them are right.
   */
  SCHUR(2),

  /**
   * A, status, and perhaps a source. Overwrites the lower half of A with the Cholesky factor of
   * that half, or of the source's; the other half may become zeros, and with a source it does. The
   * one {@code I32} of status gets 0, or the number from 1 of the first pivot that is not positive,
   * and then the factor has any values.
   */
  CHOLESKY(2),

  /**
   * A, pivots. Overwrites A with its LU factors as LAPACK's {@code getrf} does: the {@code I32}
   * pivots count from 1, and complex entries are compared by the sum of their parts' moduli.
   */
  LU(2),

  /** A, taus. Overwrites A with R and the reflectors, as LAPACK's {@code geqrf} does. */
  QR(2),

  /**
   * C, A, B; count, then a stride for each. Sets {@code C = A·B} for each matrix of a batch, of
   * which the operands are the first. Here and in the next two, results lie by rows with no gaps.
   */
  BATCH_PRODUCT(1),

  /**
   * marks, X, A, and B unless it is the identity; count, then a stride for each but marks. For each
   * matrix, either sets {@code X = A⁻¹·B} and its {@code I32} mark to 0, or marks it with 1 as one
   * that needs more care.
   */
  BATCH_SOLVE(2, 1),

  /**
   * marks, values, V if it is wanted, A; count, strides, trusted. As {@link #BATCH_SOLVE}, for what
   * {@link #EIGH} gives, at any scale. A is its upper half; unless trusted, the lower must agree.
   */
  BATCH_EIGH(3, 1);

  /** The most rows or columns that the routines for batches are meant for. */
  public static final int LARGEST_IN_BATCH = 32;

  private final long writes;
  private final int subject;
  private final String launchName = name().toLowerCase(Locale.ROOT);

  Routine(int written) {
    this(written, 0);
  }

  Routine(int written, int subject) {
    this.subject = subject;
    writes = (1L << written) - 1;
  }

  /** Returns entry i of the right-hand side of {@link #SURVEY}, but for its sign. */
  public static double irregular(int i) {
    int low = i & 1023;
    return 1 - ((low * (low + 1) / 2 * 1597) & 1023) / 2048.0;
  }

  /** Returns a set bit for each operand that may be written. */
  public long writes() {
    return writes;
  }

  /** Returns the operand whose type selects the routine, and whose shape a trace shows. */
  public int subject() {
    return subject;
  }

  /** Returns whether it is a whole factorisation, which an interrupt must keep from starting. */
  public boolean isFactorisation() {
    return this == SVD || this == EIGH || this == CHOLESKY || this == LU || this == QR;
  }

  /** Returns its name in a trace. */
  public String launchName() {
    return launchName;
  }
}
