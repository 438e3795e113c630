package org.tornadolinalg.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of delimited text, without its empty rows and comments, which are counted. */
final class Rows implements Closeable {
  private static final int MOST_LINES_IN_A_CELL = 50;

  /** A spreadsheet's errors start like a comment, and must not make their row vanish. */
  private static final Pattern SPREADSHEET_ERROR =
      Pattern.compile("#(?:N/A|NV|[\\p{Lu}/0]++[!?]|#{2,}+\\s*+[,;\\t|]\\s*+[-+.\\d])");

  private final Source source;
  private final Lines lines;
  private final char delimiter;
  private final Tally empty = new Tally();
  private final Tally comments = new Tally();
  private long emptyAtEnd;
  private @Nullable Row lastComment;

  Rows(Source source, char delimiter) throws IOException {
    this.source = source;
    this.lines = source.lines();
    this.delimiter = delimiter;
  }

  static boolean isComment(String line) {
    String text = line.stripLeading();
    if (text.startsWith("#")) {
      return !SPREADSHEET_ERROR.matcher(text).lookingAt();
    }
    return text.startsWith("%")
        || text.startsWith("//")
        || text.startsWith("```")
        || isSeparatorLine(text);
  }

  /** Returns whether this is Excel's {@code sep=;}. */
  static boolean isSeparatorLine(String line) {
    return line.length() == 5 && line.regionMatches(true, 0, "sep=", 0, 4);
  }

  /** Returns the next row, or null at the end. */
  @Nullable Row next() throws IOException {
    for (String line = lines.next(); line != null; line = lines.next()) {
      if (lines.number() <= source.options().skipLines()) {
        continue;
      }
      if (isComment(line)) {
        comments.add(lines.number());
        lastComment = new Row(lines.number(), line.replaceFirst("^\\s*+[#%/]++", ""), delimiter);
        continue;
      }
      Row row = closeQuotes(new Row(lines.number(), line, delimiter));
      // A lone "" is how pandas writes a missing value in a table of one column.
      if (row.width() > 0 || (row.count() == 1 && row.isQuoted(0))) {
        emptyAtEnd = 0;
        return row;
      }
      empty.add(row.line());
      emptyAtEnd += line.isBlank() ? 1 : 0;
    }
    return null;
  }

  private Row closeQuotes(Row first) throws IOException {
    Row row = first;
    for (int joined = 0; row.hasOpenQuote(); joined++) {
      String more = joined < MOST_LINES_IN_A_CELL ? lines.next() : null;
      if (more == null) {
        throw source.error(first.line(), "a quote is opened and never closed");
      }
      row = new Row(first.line(), row.text() + " " + more, delimiter);
    }
    return row;
  }

  /** Returns the latest comment without its mark; NumPy writes its header as one. */
  @Nullable Row lastComment() {
    return lastComment;
  }

  void noteSkipped() {
    if (comments.count() > 0) {
      source.note(comments.firstLine(), "skipped a comment" + comments.others());
    }
    if (empty.count() > emptyAtEnd) {
      source.note(empty.firstLine(), "skipped an empty row" + empty.others());
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
