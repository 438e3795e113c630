package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Form;
import org.tornadolinalg.internal.kernel.lang.Structure;

/**
 * A matrix as operations see it. A vector has one column, and a scalar one entry. No method copies
 * or checks its indices.
 */
public sealed interface Operand permits Strided, Window, Product, Compressed {
  Engine engine();

  DType dtype();

  int rows();

  int cols();

  Structure structure();

  Operand transposed();

  Operand conjugated();

  /** Returns the stored matrices that its entries come from. */
  List<Strided> parts();

  /** Returns what a kernel is specialised for. */
  Form form();

  /** Appends its buffers and arguments to a launch, in the order that its {@link Form} gives. */
  void bind(Binding binding);

  default Operand adjoint() {
    return transposed().conjugated();
  }

  default long size() {
    return (long) rows() * cols();
  }

  default boolean isEmpty() {
    return rows() == 0 || cols() == 0;
  }

  default String shape() {
    return rows() + "×" + cols();
  }

  /** Returns the rows and columns from an origin on, by steps that may be 0 or negative. */
  default Operand slice(int row, int rowStep, int rows, int col, int colStep, int cols) {
    return new Window(
        this, rows, cols, new Window.Affine(row, rowStep, 0), new Window.Affine(col, 0, colStep));
  }

  default Operand block(int row, int col, int rows, int cols) {
    return slice(row, 1, rows, col, 1, cols);
  }

  /** Returns the diagonal as a vector. */
  default Operand diagonal() {
    Window.Affine down = new Window.Affine(0, 1, 0);
    return new Window(this, Math.min(rows(), cols()), 1, down, down);
  }

  /** Returns it at a larger shape, each dimension of length 1 repeated. */
  default Operand broadcast(int rows, int cols) {
    if (rows == rows() && cols == cols()) {
      return this;
    }
    return slice(0, rows == rows() ? 1 : 0, rows, 0, cols == cols() ? 1 : 0, cols);
  }

  /** Returns whether writing to {@code target} might change an entry of this one. */
  default boolean overlaps(Strided target) {
    for (Strided part : parts()) {
      if (part.sharesMemoryWith(target)) {
        return true;
      }
    }
    return false;
  }
}
