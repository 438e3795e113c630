package org.tornadolinalg;

/** A factorisation was given NaN or an infinity. */
public final class NonFiniteException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public NonFiniteException(String message) {
    super(message);
  }
}
