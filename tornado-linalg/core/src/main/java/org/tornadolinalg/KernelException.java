package org.tornadolinalg;

import org.jspecify.annotations.Nullable;

/** A kernel failed to compile or to launch. */
public final class KernelException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public KernelException(String message) {
    super(message);
  }

  /** Makes the exception with its message and what caused it. */
  public KernelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
