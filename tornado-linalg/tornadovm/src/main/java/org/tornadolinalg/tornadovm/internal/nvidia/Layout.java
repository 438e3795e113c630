package org.tornadolinalg.tornadovm.internal.nvidia;

import java.util.Optional;
import org.tornadolinalg.internal.spi.RoutineCall;

/** An operand, or its transpose or adjoint, as it lies in its buffer. */
record Layout(int operand, int rows, int cols, int rowStride, int colStride, boolean conjugated) {
  /** The values of {@code cublasOperation_t}. */
  static final int PLAIN = 0;

  static final int TRANSPOSED = 1;
  static final int ADJOINT = 2;

  /** What a library must do to a matrix by columns, with this leading dimension, to get it. */
  record Flags(int operation, int leading) {}

  static Layout of(RoutineCall call, int operand) {
    return new Layout(
        operand,
        call.rows(operand),
        call.cols(operand),
        call.rowStride(operand),
        call.colStride(operand),
        call.isConjugated(operand));
  }

  Layout transposed() {
    return new Layout(operand, cols, rows, colStride, rowStride, conjugated);
  }

  boolean isByColumns() {
    return (rows == 1 || rowStride == 1) && (cols == 1 || colStride >= rows);
  }

  /** Returns the leading dimension of one that is by columns. */
  int leading() {
    return cols == 1 ? rows : colStride;
  }

  /** There are none for gaps both ways, for reversed order, or for a conjugate by columns. */
  Optional<Flags> flags() {
    if (isByColumns() && !conjugated) {
      return Optional.of(new Flags(PLAIN, leading()));
    }
    return transposed().isByColumns()
        ? Optional.of(new Flags(conjugated ? ADJOINT : TRANSPOSED, transposed().leading()))
        : Optional.empty();
  }
}
