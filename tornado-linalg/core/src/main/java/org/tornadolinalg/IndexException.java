package org.tornadolinalg;

/** An index is outside the array. */
public final class IndexException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public IndexException(String message) {
    super(message);
  }
}
