package org.tornadolinalg;

/** The shapes of the operands do not fit the operation, or a result would be too large to index. */
public final class ShapeException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public ShapeException(String message) {
    super(message);
  }
}
