package org.tornadolinalg;

/** Iterative methods on a {@link LinearOperator}. */
public final class LinalgIterative {
  private LinalgIterative() {}

  /** Runs {@link #lanczos(LinearOperator, int, Extreme, IterationOptions)} with the defaults. */
  public static Eigenpairs lanczos(LinearOperator a, int count, Extreme end) {
    return lanczos(a, count, end, IterationOptions.DEFAULT);
  }

  /**
   * Finds the {@code count} smallest or largest eigenvalues of a Hermitian operator, repeated ones
   * as often as they occur, and their vectors. It stops when its estimate of each {@code ‖A·v −
   * λ·v‖} is within the tolerance times that of {@code ‖A‖}. An iteration costs one product with A,
   * O(n·count) more work and one host read. Restarts keep its basis to {@code 2·count + 21}
   * vectors.
   *
   * @throws NotConvergedException at the cap on iterations
   * @throws NonFiniteException if the operator gives NaN or an infinity
   * @throws InvalidArgumentException if {@code count} is negative or exceeds the operator's size,
   *     or the operator turns out not to be Hermitian
   * @throws OperationInterruptedException if the thread is interrupted
   */
  public static Eigenpairs lanczos(
      LinearOperator a, int count, Extreme end, IterationOptions options) {
    return Iterations.lanczos(a, count, end, options);
  }

  /**
   * Runs {@link #conjugateGradient(LinearOperator, DeviceVector, IterationOptions)} with the
   * defaults.
   */
  public static IterativeSolution conjugateGradient(LinearOperator a, DeviceVector b) {
    return conjugateGradient(a, b, IterationOptions.DEFAULT);
  }

  /**
   * Solves {@code A·x = b} for a Hermitian positive definite operator, from {@code x = 0} until
   * {@code ‖b − A·x‖ ≤ tolerance · ‖b‖}, which a last product confirms. An iteration costs one
   * product with A, O(n) more work and two host reads; it keeps five vectors.
   *
   * @throws NotConvergedException at the cap on iterations, or once rounding error keeps the
   *     residual above the tolerance
   * @throws NotPositiveDefiniteException if it meets p with {@code pᴴ·A·p ≤ 0}; the index is the
   *     number of iterations before that
   * @throws NonFiniteException if b or a result of the operator holds NaN or an infinity
   * @throws OperationInterruptedException if the thread is interrupted
   */
  public static IterativeSolution conjugateGradient(
      LinearOperator a, DeviceVector b, IterationOptions options) {
    return Iterations.conjugateGradient(a, b, options);
  }
}
