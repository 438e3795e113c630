package org.tornadolinalg;

/** A conversion would lose a fraction, an imaginary part or an integer's range. */
public final class InexactConversionException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public InexactConversionException(String message) {
    super(message);
  }
}
