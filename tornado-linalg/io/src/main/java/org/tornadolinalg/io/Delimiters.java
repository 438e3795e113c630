package org.tornadolinalg.io;

import java.io.IOException;

/** Finds what separates the cells of a text file, by a vote of its first lines. */
final class Delimiters {
  /** A comma comes after those that allow decimal commas, and blanks may pad any other. */
  private static final String CANDIDATES = "\t;|, ";

  private static final int MOST_VOTES = 200;
  private static final int CHARACTERS_SEEN = 1000;

  private Delimiters() {}

  static char detect(Source source) throws IOException {
    ReadOptions options = source.options();
    Character stated = options.delimiter();
    if (stated != null) {
      return stated;
    }
    String candidates = options.decimalComma() ? CANDIDATES.replace(",", "") + "," : CANDIDATES;
    int[] votes = new int[candidates.length()];
    int winner = candidates.indexOf(Row.BLANKS);
    int cast = 0;
    try (Lines lines = source.lines()) {
      for (String line = lines.next(); line != null && cast < MOST_VOTES; line = lines.next()) {
        if (Rows.isSeparatorLine(line) && candidates.indexOf(line.charAt(4)) >= 0) {
          return line.charAt(4);
        }
        if (lines.number() <= options.skipLines() || Rows.isComment(line)) {
          continue;
        }
        int vote = vote(line.strip(), candidates, options.decimalComma());
        // A tie goes to the later line, since titles come first.
        if (vote >= 0) {
          cast++;
          winner = ++votes[vote] >= votes[winner] ? vote : winner;
        }
      }
    }
    return candidates.charAt(winner);
  }

  /** Prefers a split into nothing but numbers, then one that gives any number; -1 for neither. */
  private static int vote(String line, String candidates, boolean decimalComma) {
    int blanks = candidates.indexOf(Row.BLANKS);
    if (decimalComma && Numbers.isNumber(line)) {
      return blanks;
    }
    boolean cut = line.length() > CHARACTERS_SEEN;
    String start = cut ? line.substring(0, CHARACTERS_SEEN) : line;
    int partial = -1;
    for (int i = 0; i < candidates.length(); i++) {
      Row row = new Row(0, start, candidates.charAt(i));
      int cells = row.count() - (cut ? 1 : 0);
      int numbers = 0;
      int words = 0;
      for (int c = 0; c < cells; c++) {
        String cell = row.cell(c);
        if (Numbers.isNumber(cell)) {
          numbers++;
        } else if (!cell.isEmpty()) {
          words++;
        }
      }
      if (numbers > 0 && (row.count() > 1 || (i == blanks && words == 0))) {
        if (words == 0) {
          return i;
        }
        partial = partial < 0 ? i : partial;
      }
    }
    return partial;
  }
}
