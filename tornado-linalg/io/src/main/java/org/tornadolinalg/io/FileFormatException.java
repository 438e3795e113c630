package org.tornadolinalg.io;

import java.nio.file.Path;
import org.tornadolinalg.LinalgException;

/** A file is broken, ambiguous or too large. The message gives the file, the line and the cause. */
public final class FileFormatException extends LinalgException {
  private static final long serialVersionUID = 1;

  private final long line;
  private boolean readableAsSparse;

  FileFormatException(Path file, long line, String cause) {
    super(file + (line > 0 ? ", line " + line : "") + ": " + cause);
    this.line = line;
  }

  FileFormatException orSparse() {
    readableAsSparse = true;
    return this;
  }

  /** Returns whether a coordinate file was refused only because its dense matrix is too large. */
  public boolean suggestsSparse() {
    return readableAsSparse;
  }

  @Override
  public String getMessage() {
    return super.getMessage() + (readableAsSparse ? "; readSparse needs no dense matrix" : "");
  }

  /** Returns the line at fault, counted from 1, or 0 when no one line is. */
  public long line() {
    return line;
  }
}
