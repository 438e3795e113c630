package org.tornadolinalg.internal.kernel.lang;

import org.tornadolinalg.DType;

/** A row, column, block or diagonal of a structured operand, which no strides can describe. */
final class WindowMat extends Mat {
  private final Mat base;

  WindowMat(Arguments arguments, Form.Window form) {
    super(arguments, 8);
    base = arguments.operand(form.base());
  }

  @Override
  public DType dtype() {
    return base.dtype();
  }

  @Override
  public Val load(Val i, Val j) {
    return base.load(coordinate(2, i, j), coordinate(5, i, j));
  }

  @Override
  public boolean hasStructuralZeros() {
    return base.hasStructuralZeros();
  }

  @Override
  public Val isStructuralZero(Val i, Val j) {
    return base.isStructuralZero(coordinate(2, i, j), coordinate(5, i, j));
  }

  private Val coordinate(int origin, Val i, Val j) {
    return argument(origin).plus(i.times(argument(origin + 1))).plus(j.times(argument(origin + 2)));
  }
}
