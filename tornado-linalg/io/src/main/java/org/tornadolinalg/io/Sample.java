package org.tornadolinalg.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first rows of a text file, and where among them the table's body starts. */
final class Sample {
  private static final int MOST_ROWS = 1000;
  private static final int LEAST_ROWS = 3;
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final Pattern MISSING =
      Pattern.compile("(?i)#?n/a|#nv|null|none|nil|missing|<na>|#[\\p{L}/0]++[!?]|[-?.]");
  private static final Pattern WORD = Pattern.compile("[^\\p{L}\\p{N}]*+\\p{L}");
  private static final Pattern DIGIT = Pattern.compile("\\p{N}");

  private final List<Row> rows = new ArrayList<>();
  private final List<@Nullable Row> commentsAbove = new ArrayList<>();
  private @Nullable Row lastComment;

  Sample(Source source, char delimiter) throws IOException {
    try (Rows reader = new Rows(source, delimiter)) {
      long characters = 0;
      while (rows.size() < LEAST_ROWS
          || (rows.size() < MOST_ROWS && characters < MOST_CHARACTERS)) {
        Row row = reader.next();
        lastComment = reader.lastComment();
        if (row == null) {
          break;
        }
        rows.add(row);
        commentsAbove.add(lastComment);
        characters += row.text().length();
      }
    }
  }

  List<Row> rows() {
    return rows;
  }

  /** Returns the nearest comment above a row, or above the sample's end. */
  @Nullable Row commentAbove(int index) {
    return index < rows.size() ? commentsAbove.get(index) : lastComment;
  }

  static boolean isMissing(String cell) {
    return MISSING.matcher(cell).matches();
  }

  /** Returns whether a cell is text, as opposed to a number, a damaged number or a missing one. */
  static boolean isWord(String cell) {
    return WORD.matcher(cell).lookingAt() && !isMissing(cell) && !Numbers.isNumber(cell);
  }

  /** Returns whether a row can only be a title or a header. A column may be named "inf". */
  static boolean isText(Row row) {
    boolean word = false;
    boolean value = false;
    for (int i = 0; i < row.count(); i++) {
      String cell = row.cell(i);
      boolean number = Numbers.isNumber(cell);
      boolean digit = DIGIT.matcher(cell).find();
      if (number && (digit || cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false"))) {
        return false;
      }
      word |= isWord(cell);
      value |= number || digit || isMissing(cell);
    }
    return word || (!value && row.width() > 0);
  }

  /** Returns the commonest value of a measure; a tie goes to the later rows. */
  static int commonest(List<Row> rows, ToIntFunction<Row> measure) {
    Map<Integer, Integer> counts = new HashMap<>();
    int best = 0;
    for (Row row : rows) {
      int value = measure.applyAsInt(row);
      best = counts.merge(value, 1, Integer::sum) >= counts.getOrDefault(best, 0) ? value : best;
    }
    return best;
  }

  /**
   * Returns the index of the body's first row, or the number of rows if there is no body. A row
   * that may be damaged data belongs to the body, where it will be refused, not skipped.
   */
  int bodyStart() {
    List<Row> candidates = rows.stream().filter(row -> !isText(row)).toList();
    if (candidates.isEmpty()) {
      return rows.size();
    }
    int width = commonest(candidates, Row::width);
    List<Row> typical = candidates.stream().filter(row -> row.fits(width)).toList();
    int[] numeric = IntStream.range(0, width).filter(c -> isMostlyNumbers(typical, c)).toArray();
    Row firstSound =
        candidates.stream()
            .filter(row -> allNumbers(row) || (row.fits(width) && hasNumbersIn(row, numeric)))
            .findFirst()
            .orElse(candidates.getFirst());
    int sound = rows.indexOf(firstSound);
    int start = sound;
    while (start > 0 && !isText(rows.get(start - 1))) {
      start--;
    }
    boolean underHeader = start > 0 && width > 1 && rows.get(start - 1).width() == width;
    boolean labelled = numeric.length > 0 && numeric[0] > 0;
    while (start < sound && !underHeader && isTitle(rows.get(start), width, labelled)) {
      start++;
    }
    return start;
  }

  private static boolean allNumbers(Row row) {
    return row.width() > 0
        && IntStream.range(0, row.width()).allMatch(c -> Numbers.isNumber(row.cell(c)));
  }

  private static boolean hasNumbersIn(Row row, int[] columns) {
    return IntStream.of(columns).allMatch(c -> Numbers.isNumber(row.cell(c)));
  }

  private static boolean isMostlyNumbers(List<Row> rows, int column) {
    return 2 * rows.stream().filter(row -> Numbers.isNumber(row.cell(column))).count()
        >= rows.size();
  }

  /** Tells "Results for 2024" from a row of data with a bad cell. */
  private static boolean isTitle(Row row, int width, boolean labelled) {
    int first = labelled ? 1 : 0;
    long words = IntStream.range(first, row.width()).filter(c -> isWord(row.cell(c))).count();
    return isWord(row.cell(0))
        && (2 * words > row.width() - first || (words > 0 && row.width() != width));
  }
}
