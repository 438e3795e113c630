package org.tornadolinalg;

/** The device has too little memory left for an array. It remains usable. */
public final class OutOfDeviceMemoryException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public OutOfDeviceMemoryException(String message) {
    super(message);
  }
}
