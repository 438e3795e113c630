package org.tornadolinalg;

import org.jspecify.annotations.Nullable;

/** A device is unknown, cannot be opened, or lacks what an operation needs. */
public final class DeviceUnavailableException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public DeviceUnavailableException(String message) {
    super(message);
  }

  /** Makes the exception with its message and what caused it. */
  public DeviceUnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
