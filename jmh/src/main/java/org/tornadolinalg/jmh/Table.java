package org.tornadolinalg.jmh;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A titled table, as Markdown or CSV. */
final class Table {
  private final String title;
  private final String note;
  private final List<String> header;
  private final List<List<String>> lines = new ArrayList<>();

  Table(String title, String note, String... header) {
    this.title = title;
    this.note = note;
    this.header = List.of(header);
  }

  void add(String... cells) {
    lines.add(List.of(cells));
  }

  /** Returns nothing for an empty table, and leaves out empty columns. */
  String markdown() {
    if (lines.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder("## " + title + "\n\n" + note + "\n\n");
    text.append(line(header)).append(line(header.stream().map(_ -> "---").toList()));
    lines.forEach(cells -> text.append(line(cells)));
    return text.append('\n').toString();
  }

  /** Returns a line for each cell: table, row, column, value. */
  String csv() {
    StringBuilder text = new StringBuilder();
    for (List<String> cells : lines) {
      for (int k = 1; k < cells.size(); k++) {
        if (!cells.get(k).isEmpty()) {
          text.append(
              Stream.of(title, cells.getFirst(), header.get(k), cells.get(k))
                  .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                  .collect(Collectors.joining(",", "", "\n")));
        }
      }
    }
    return text.toString();
  }

  private String line(List<String> cells) {
    StringBuilder text = new StringBuilder("|");
    for (int k = 0; k < cells.size(); k++) {
      int column = k;
      if (lines.stream().anyMatch(line -> !line.get(column).isEmpty())) {
        text.append(' ').append(cells.get(k)).append(" |");
      }
    }
    return text.append('\n').toString();
  }

  static String number(double value) {
    return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  static String number(OptionalDouble value) {
    return value.isPresent() ? number(value.getAsDouble()) : "";
  }

  static String verdict(boolean met) {
    return met ? "met" : "missed";
  }
}
