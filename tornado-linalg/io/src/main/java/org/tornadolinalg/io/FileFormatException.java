package org.tornadolinalg.io;

import java.nio.file.Path;
import org.tornadolinalg.LinalgException;

/** A file is broken, ambiguous or too large. The message gives the file, the line and the cause. */
public final class FileFormatException extends LinalgException {
  private static final long serialVersionUID = 1;

  private final long line;

  FileFormatException(Path file, long line, String cause) {
    super(file + (line > 0 ? ", line " + line : "") + ": " + cause);
    this.line = line;
  }

  /** Returns the line at fault, counted from 1, or 0 when no one line is. */
  public long line() {
    return line;
  }
}
