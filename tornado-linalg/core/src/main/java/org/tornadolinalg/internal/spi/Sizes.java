package org.tornadolinalg.internal.spi;

import org.tornadolinalg.DType;
import org.tornadolinalg.ShapeException;

/** The one limit on an array's size: kernels index its stored numbers with an {@code int}. */
public final class Sizes {
  private Sizes() {}

  /** Returns how many stored numbers make one element. */
  public static int parts(DType dtype) {
    return dtype.isComplex() ? 2 : 1;
  }

  /** Returns {@code rows * cols}, or refuses a shape that no array can have. */
  public static int elements(DType dtype, long rows, long cols) {
    if (rows < 0 || cols < 0) {
      throw new ShapeException("a dimension cannot be negative: " + rows + "×" + cols);
    }
    int most = Integer.MAX_VALUE;
    if (rows > most || cols > most || rows * cols > most / parts(dtype)) {
      throw new ShapeException(
          "%s %d×%d is too large: an array stores fewer than 2^31 numbers; work on it in blocks"
              .formatted(dtype, rows, cols));
    }
    return (int) (rows * cols);
  }
}
