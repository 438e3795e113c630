package org.tornadolinalg.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A text file's lines, with any line end, numbered, and of bounded length. */
final class Lines implements Closeable {
  private static final int LONGEST = 1 << 27;

  private final Source source;
  private final Reader reader;
  private final char[] buffer = new char[1 << 13];
  private int position;
  private int limit;
  private boolean afterReturn;
  private long number;

  Lines(Source source, Charset charset) throws IOException {
    this.source = source;
    this.reader = new InputStreamReader(source.bytes(), charset);
  }

  /** Returns the number of the last line returned. */
  long number() {
    return number;
  }

  /** Returns the next line, or null at the end. */
  @Nullable String next() throws IOException {
    String line = read();
    if (line == null) {
      return null;
    }
    number++;
    // Files joined with cat have a byte-order mark in the middle too.
    return line.startsWith("\ufeff") ? line.substring(1) : line;
  }

  private @Nullable String read() throws IOException {
    StringBuilder earlier = null;
    while (position < limit || fill()) {
      if (afterReturn) {
        afterReturn = false;
        if (buffer[position] == '\n') {
          position++;
          continue;
        }
      }
      int start = position;
      int end = endOfLine(start);
      if (end < limit) {
        afterReturn = buffer[end] == '\r';
        position = end + 1;
        return earlier == null
            ? new String(buffer, start, end - start)
            : earlier.append(buffer, start, end - start).toString();
      }
      position = end;
      earlier =
          (earlier == null ? new StringBuilder() : earlier).append(buffer, start, end - start);
      if (earlier.length() > LONGEST) {
        throw source.error(number + 1, "the line has more than 2^27 characters; use .npy");
      }
    }
    return earlier == null ? null : earlier.toString();
  }

  private int endOfLine(int start) {
    for (int i = start; i < limit; i++) {
      char c = buffer[i];
      if (c == '\n' || c == '\r') {
        return i;
      }
      if (c == 0) {
        throw source.error(
            number + 1, "this is binary data, not text; the formats are .mtx, .npy and .csv");
      }
    }
    return limit;
  }

  private boolean fill() throws IOException {
    position = 0;
    limit = Math.max(0, reader.read(buffer));
    return limit > 0;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
