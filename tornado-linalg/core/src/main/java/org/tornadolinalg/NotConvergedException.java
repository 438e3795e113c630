package org.tornadolinalg;

/** An iteration reached its cap without converging. */
public final class NotConvergedException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public NotConvergedException(String message) {
    super(message);
  }
}
