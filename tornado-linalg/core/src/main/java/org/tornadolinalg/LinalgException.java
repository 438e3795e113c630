package org.tornadolinalg;

import org.jspecify.annotations.Nullable;

/** The base of every exception that this library throws. */
public class LinalgException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message names the operation, the cause and the way out. */
  public LinalgException(String message) {
    super(message);
  }

  /** Makes an exception that another one caused. */
  public LinalgException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
