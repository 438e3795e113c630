package org.tornadolinalg;

/** A matrix that must be invertible is singular, exactly or to the precision of its type. */
public final class SingularMatrixException extends LinalgException {
  private static final long serialVersionUID = 1;

  private final int index;

  /** Makes the exception with its message and the index of the failing pivot. */
  public SingularMatrixException(String message, int index) {
    super(message);
    this.index = index;
  }

  /** Returns the index, from 0, of the first pivot that is zero, or else of the smallest. */
  public int index() {
    return index;
  }
}
