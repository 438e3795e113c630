package org.tornadolinalg;

/** A step that needs the host was asked for inside a recording, or in a task graph. */
public final class NotRecordableException extends LinalgException {
  private static final long serialVersionUID = 1;

  /** Makes the exception with its message. */
  public NotRecordableException(String message) {
    super(message);
  }
}
