package org.tornadolinalg;

/** A single element was read or written outside {@code Device.allowingScalarAccess}. */
public final class ScalarAccessException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public ScalarAccessException(String message) {
    super(message);
  }
}
