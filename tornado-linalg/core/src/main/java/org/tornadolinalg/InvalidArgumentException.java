package org.tornadolinalg;

/** An argument is outside what the operation accepts, for a reason other than its shape. */
public final class InvalidArgumentException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public InvalidArgumentException(String message) {
    super(message);
  }
}
