package org.tornadolinalg.io;

import java.util.Arrays;

/** One line split into cells, which are kept as offsets so that a long line stays small. */
final class Row {
  /** The delimiter that stands for any run of blanks. */
  static final char BLANKS = ' ';

  private final long line;
  private final String text;
  private int[] bounds = new int[16];
  private int count;
  private boolean openQuote;

  Row(long line, String text, char delimiter) {
    this.line = line;
    this.text = text;
    int at = skipBlanks(0, delimiter);
    while (delimiter != BLANKS || at < text.length()) {
      int end = endOfCell(at, delimiter);
      add(at, end);
      if (end == text.length()) {
        break;
      }
      at = skipBlanks(end + 1, delimiter);
    }
  }

  /** Includes no-break spaces and the Ctrl-Z that ends a DOS file. */
  static boolean isBlank(char c) {
    return c <= ' '
        ? c == ' ' || c == '\t' || c == '\f' || c == 0x1a
        : c >= 0xa0 && Character.isSpaceChar(c);
  }

  private int skipBlanks(int from, char delimiter) {
    int at = from;
    while (at < text.length()
        && isBlank(text.charAt(at))
        && (delimiter == BLANKS || text.charAt(at) != delimiter)) {
      at++;
    }
    return at;
  }

  private int endOfCell(int start, char delimiter) {
    int at = start;
    while (at < text.length() && text.charAt(at) == '"') {
      int close = text.indexOf('"', at + 1);
      if (close < 0) {
        openQuote = true;
        return text.length();
      }
      at = close + 1;
    }
    if (delimiter != BLANKS) {
      int end = text.indexOf(delimiter, at);
      return end < 0 ? text.length() : end;
    }
    // A no-break space between digits groups thousands, so it must not split a number in two.
    while (at < text.length() && !(text.charAt(at) <= ' ' && isBlank(text.charAt(at)))) {
      at++;
    }
    return at;
  }

  private void add(int start, int untrimmedEnd) {
    int end = untrimmedEnd;
    while (end > start && isBlank(text.charAt(end - 1))) {
      end--;
    }
    if (2 * count == bounds.length) {
      bounds = Arrays.copyOf(bounds, 4 * count);
    }
    bounds[2 * count] = start;
    bounds[2 * count + 1] = end;
    count++;
  }

  long line() {
    return line;
  }

  String text() {
    return text;
  }

  int count() {
    return count;
  }

  /** Returns the count without the empty cells at the end. */
  int width() {
    int width = count;
    while (width > 0 && cell(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** Returns whether this can be a row of a table with {@code columns}. */
  boolean fits(int columns) {
    return count == columns || (count > columns && width() <= columns);
  }

  boolean hasOpenQuote() {
    return openQuote;
  }

  boolean isQuoted(int index) {
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    if (end - start < 2) {
      return false;
    }
    char first = text.charAt(start);
    return (first == '"' || first == '\'') && text.charAt(end - 1) == first;
  }

  /** Returns a cell without its quotes and the blanks round it; past the last, an empty one. */
  String cell(int index) {
    if (index >= count) {
      return "";
    }
    int start = bounds[2 * index];
    int end = bounds[2 * index + 1];
    return isQuoted(index)
        ? text.substring(start + 1, end - 1).replace("\"\"", "\"").strip()
        : text.substring(start, end);
  }
}
