package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.calls.MatrixSum;

/**
 * A matrix that is known only by what it does to vectors, for the iterative methods. Implement it
 * for an operator that is never stored; it is square unless {@link #rows} says otherwise.
 */
public interface LinearOperator {
  /**
   * Returns the operator of a square matrix, which it does not copy.
   *
   * @throws ShapeException if the matrix is not square
   */
  static LinearOperator of(DeviceMatrix matrix) {
    return sum(List.of(matrix));
  }

  /**
   * Returns the operator of {@code A + B + …}, such as a sum of {@link Kronecker} terms. The sum is
   * never formed: applying it costs one product for each term. Integers become {@code F64}.
   *
   * @throws ShapeException unless the terms are square and of one size
   * @throws InvalidArgumentException if there is no term
   */
  static LinearOperator sum(List<? extends DeviceMatrix> terms) {
    return MatrixSum.ofSquare(terms);
  }

  /** Returns the device of the vectors that it takes and returns. */
  Device device();

  /** Returns the length of the vectors that it takes, which is its number of columns. */
  int size();

  /** Returns the length of the vectors that it returns. */
  default int rows() {
    return size();
  }

  /** Returns the type of its entries. */
  DType dtype();

  /**
   * Returns {@code A·x}.
   *
   * <p>An iteration calls it on its own thread, without the device's lock, and with a vector of
   * {@link #dtype} or a wider type, which it may overwrite or return. Each call has a {@link Scope}
   * of its own, which frees every array made in it: make beforehand what must last longer.
   */
  DeviceVector apply(DeviceVector x);

  /**
   * Returns {@code Aᴴ·y}, and is called as {@link #apply} is. Only {@code lsqr} and {@code svd}
   * need it.
   *
   * @throws InvalidArgumentException unless it is overridden
   */
  default DeviceVector applyAdjoint(DeviceVector y) {
    throw new InvalidArgumentException(
        "lsqr and svd need products with the operator's adjoint; override applyAdjoint in "
            + getClass().getName());
  }
}
