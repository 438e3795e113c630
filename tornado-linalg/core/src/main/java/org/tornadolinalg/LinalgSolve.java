package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.ops.solve.Choleskys;
import org.tornadolinalg.internal.ops.solve.Exponentials;
import org.tornadolinalg.internal.ops.solve.Fits;
import org.tornadolinalg.internal.ops.solve.LuFactors;
import org.tornadolinalg.internal.ops.solve.Powers;
import org.tornadolinalg.internal.ops.solve.QrFactors;
import org.tornadolinalg.internal.ops.solve.Systems;

/** Factorisations, linear systems and matrix functions. */
public final class LinalgSolve {
  private LinalgSolve() {}

  // Factorisations

  /**
   * Returns {@code A = L·Lᴴ}, in n³/3 flops and one host read; of a {@link Diagonal}, in O(n). A
   * {@link Hermitian} reads its own half. Any other matrix is read as {@link
   * DeviceMatrix#hermitian()} would read it: the upper half alone, with the diagonal taken as real.
   * A {@link Kronecker} product of factors that are Hermitian, rounding aside, is factored factor
   * by factor.
   *
   * @throws NotPositiveDefiniteException with the index of the first pivot that is not positive
   * @throws NonFiniteException if what is read holds NaN or an infinity
   */
  public static Cholesky cholesky(DeviceMatrix a) {
    Cholesky result = tryCholesky(a);
    result.factor();
    return result;
  }

  /**
   * Does what {@link #cholesky} does, but reports a matrix that is not positive definite through
   * {@link Cholesky#isPositiveDefinite} and {@link Cholesky#failureIndex}.
   *
   * @throws NonFiniteException if what is read holds NaN or an infinity
   */
  public static Cholesky tryCholesky(DeviceMatrix a) {
    return Calls.run("cholesky", List.of(a), out -> new Cholesky(out, Choleskys.factor(a.operand)));
  }

  /**
   * Returns {@code P·A = L·U} by partial pivoting, in 2n³/3 flops. A may have any shape and rank.
   *
   * @throws NonFiniteException if A holds NaN or an infinity, or U would
   */
  public static Lu lu(DeviceMatrix a) {
    return Calls.run("lu", List.of(a), out -> new Lu(out, LuFactors.of(a.operand)));
  }

  /**
   * Returns the thin {@code A = Q·R} by Householder reflections, in about 4mn·min(m, n) flops, Q
   * included. A may have any shape and rank.
   *
   * @throws NonFiniteException if A holds NaN or an infinity, or R would
   */
  public static Qr qr(DeviceMatrix a) {
    return Calls.run("qr", List.of(a), out -> new Qr(out, QrFactors.of(a.operand)));
  }

  // Linear systems

  /**
   * Returns {@code A⁻¹·B} of a square A: by LU, in 2n³/3 flops and 2n² for each column. A {@link
   * Triangular} needs only a substitution, a {@link Diagonal} a division, and a {@link Kronecker}
   * product of square factors is solved factor by factor. The result is {@link Dense} unless both
   * are diagonal. NaN and infinity in B pass into it.
   *
   * @throws SingularMatrixException if a pivot is exactly zero; a nearly singular A gives large
   *     numbers instead
   * @throws NonFiniteException if A holds NaN or an infinity
   */
  public static DeviceMatrix solve(DeviceMatrix a, DeviceMatrix b) {
    return Calls.run(
        "solve", List.of(a, b), out -> out.matrix(Systems.solve(a.operand, b.operand)));
  }

  /** Returns {@link #solve(DeviceMatrix, DeviceMatrix)} for one right-hand side. */
  public static DeviceVector solve(DeviceMatrix a, DeviceVector b) {
    return Calls.run(
        "solve", List.of(a, b), out -> out.vector(Systems.solve(a.operand, b.operand)));
  }

  /** Writes {@code A⁻¹·B}, where B is a matrix or a vector. */
  public static <T extends DeviceArray> T solveInto(DeviceMatrix a, DeviceArray b, T destination) {
    return Calls.into(
        "solve", List.of(a, b), destination, to -> Systems.solveInto(a.operand, b.operand, to));
  }

  /**
   * Returns {@link #lstsq(DeviceMatrix, DeviceArray, Tolerance)} with the default cut-off, except
   * that a matrix which has full column rank once its columns are scaled to length 1 counts as
   * having full rank. So the units of the columns do not matter.
   */
  public static LeastSquares lstsq(DeviceMatrix a, DeviceArray b) {
    return lstsq(a, b, Tolerance.DEFAULT);
  }

  /**
   * Returns the X of least norm among those that minimise {@code ‖A·X - B‖}, for a vector or matrix
   * B. Where the tolerance drops no singular value it comes from a QR factorisation, in about
   * 2mn·min(m, n) flops, and otherwise from the SVD. An ill-conditioned fit of up to 8 columns is
   * then refined once, in twice the precision. A {@link Diagonal} costs O(n) for each column. NaN
   * and infinity in B pass into X.
   *
   * @throws NonFiniteException if A holds NaN or an infinity
   * @throws NotConvergedException if the SVD does not converge
   */
  public static LeastSquares lstsq(DeviceMatrix a, DeviceArray b, Tolerance tolerance) {
    return Calls.run(
        "lstsq",
        List.of(a, b),
        out ->
            new LeastSquares(
                out, Math.max(1, b.shape().length), Fits.lstsq(a.operand, b.operand, tolerance)));
  }

  /**
   * Returns {@code A⁻¹}, in 8n³/3 flops. A {@link Diagonal} (in O(n)), a {@link Triangular} and a
   * {@link Kronecker} product of square factors keep their class. To apply an inverse, {@code
   * solve} is faster and more accurate.
   *
   * @throws SingularMatrixException if a pivot is exactly zero
   * @throws NonFiniteException if A holds NaN or an infinity
   */
  public static DeviceMatrix inv(DeviceMatrix a) {
    return Calls.run("inv", List.of(a), out -> out.matrix(Systems.inverse("inv", a.operand)));
  }

  /** Returns {@link #inv(DeviceMatrix)} of a diagonal matrix. */
  public static Diagonal inv(Diagonal a) {
    return (Diagonal) inv((DeviceMatrix) a);
  }

  /** Returns {@link #inv(DeviceMatrix)} of a triangular matrix. */
  public static Triangular inv(Triangular a) {
    return (Triangular) inv((DeviceMatrix) a);
  }

  /**
   * Returns the determinant, at the cost of {@code solve}: 0 for a singular matrix, and 1 for an
   * empty one. It overflows or underflows only if the answer does; {@link #logDet} never does.
   *
   * @throws NonFiniteException if A holds NaN or an infinity
   */
  public static DeviceScalar det(DeviceMatrix a) {
    return Calls.run(
        "det", List.of(a), out -> out.scalar(Systems.determinant("det", a.operand).value()));
  }

  /**
   * Returns the determinant as its sign and the logarithm of its modulus.
   *
   * @throws NonFiniteException if A holds NaN or an infinity
   */
  public static LogDet logDet(DeviceMatrix a) {
    return Calls.run(
        "logDet", List.of(a), out -> new LogDet(out, Systems.determinant("logDet", a.operand)));
  }

  // Matrix functions

  /**
   * Returns a whole power of a square matrix, in at most 2·log₂|exponent| products, after {@link
   * #inv} if the exponent is negative. Integers become {@code F64}. A {@link Diagonal}, a {@link
   * Triangular} and a {@link Kronecker} product of square factors keep their class.
   *
   * @throws SingularMatrixException if the exponent is negative and a pivot is exactly zero
   * @throws NonFiniteException if the exponent is negative and A holds NaN or an infinity
   */
  public static DeviceMatrix matrixPower(DeviceMatrix a, int exponent) {
    return Calls.run(
        "matrixPower", List.of(a), out -> out.matrix(Powers.power(a.operand, exponent)));
  }

  /** Returns {@link #matrixPower(DeviceMatrix, int)} of a diagonal matrix. */
  public static Diagonal matrixPower(Diagonal a, int exponent) {
    return (Diagonal) matrixPower((DeviceMatrix) a, exponent);
  }

  /**
   * Returns the exponential {@code I + A + A²/2 + …} of a square matrix, by scaling and squaring a
   * Padé approximant: a solve and up to 6 + log₂‖A‖ products. A {@link Diagonal} (in O(n)) and a
   * {@link Triangular} keep their class. A result that overflows holds infinities or NaN.
   *
   * @throws NonFiniteException if A holds NaN or an infinity
   */
  public static DeviceMatrix expm(DeviceMatrix a) {
    return Calls.run("expm", List.of(a), out -> out.matrix(Exponentials.expm(a.operand)));
  }

  /** Returns {@link #expm(DeviceMatrix)} of a diagonal matrix. */
  public static Diagonal expm(Diagonal a) {
    return (Diagonal) expm((DeviceMatrix) a);
  }
}
