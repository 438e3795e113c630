package org.tornadolinalg;

/** An array, scope or device was used after it was closed. */
public final class ClosedException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public ClosedException(String message) {
    super(message);
  }
}
