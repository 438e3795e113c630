package org.tornadolinalg;

/** The calling thread was interrupted during an operation. Its interrupt flag stays set. */
public final class OperationInterruptedException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public OperationInterruptedException(String message) {
    super(message);
  }
}
