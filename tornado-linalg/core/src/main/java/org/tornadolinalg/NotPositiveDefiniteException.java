package org.tornadolinalg;

/** A matrix that must be positive definite is not. */
public final class NotPositiveDefiniteException extends LinalgException {
  private static final long serialVersionUID = 1;

  private final int index;

  /** Makes the exception with its message and the index of the failing pivot. */
  public NotPositiveDefiniteException(String message, int index) {
    super(message);
    this.index = index;
  }

  /** Returns the index, from 0, of the first pivot that is not positive. */
  public int index() {
    return index;
  }
}
