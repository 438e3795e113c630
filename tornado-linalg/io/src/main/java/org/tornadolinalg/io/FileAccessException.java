package org.tornadolinalg.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.tornadolinalg.LinalgException;

/** A file cannot be opened, read or written, whatever it holds. */
public final class FileAccessException extends LinalgException {
  private static final long serialVersionUID = 1;

  FileAccessException(String action, Path file, String reason) {
    super("cannot " + action + " " + file + ": " + reason);
  }

  FileAccessException(String action, Path file, IOException cause) {
    super("cannot " + action + " " + file + ": " + reason(cause), cause);
  }

  private static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "no such file";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> cause.getMessage() == null ? cause.toString() : cause.getMessage();
    };
  }
}
