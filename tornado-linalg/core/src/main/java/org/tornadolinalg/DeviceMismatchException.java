package org.tornadolinalg;

/** The operands of one operation live on different devices. */
public final class DeviceMismatchException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public DeviceMismatchException(String message) {
    super(message);
  }
}
