package org.tornadolinalg.io;

import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

/** Reads delimited text in two passes, so that the array is allocated once, at its final size. */
final class TableReader {
  private static final Pattern EMPTY_MATRIX =
      Pattern.compile("empty matrix (\\d{1,18})x(\\d{1,18})");

  private TableReader() {}

  static HostArray read(Source source) throws IOException {
    char delimiter = Delimiters.detect(source);
    Sample sample = new Sample(source, delimiter);
    int start = TableLayout.bodyStart(source, sample);
    if (start == sample.rows().size()) {
      return emptyMatrix(source, sample);
    }
    TableLayout layout = new TableLayout(source, delimiter, sample, start);
    TableSurvey survey = new TableSurvey(source, layout, delimiter);
    try (Rows rows = new Rows(source, delimiter)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        if (row.line() >= layout.firstLine()) {
          survey.add(row);
        }
      }
      rows.noteSkipped();
    }
    HostArray array = source.allocate(0, survey.finish(), survey.rows(), layout.columns().length);
    fill(source, delimiter, layout, array);
    return array;
  }

  /** Only our writer's own comment makes a file without numbers valid: most are failed exports. */
  private static HostArray emptyMatrix(Source source, Sample sample) {
    Row comment = sample.commentAbove(0);
    Matcher shape = EMPTY_MATRIX.matcher(comment == null ? "" : comment.text().strip());
    if (sample.rows().isEmpty() && shape.matches()) {
      long rows = Long.parseLong(shape.group(1));
      long cols = Long.parseLong(shape.group(2));
      if (rows == 0 || cols == 0) {
        DType type = Objects.requireNonNullElse(source.options().textType(), DType.F64);
        return Columns.select(source, source.allocate(1, type, rows, cols));
      }
    }
    if (sample.rows().isEmpty()) {
      throw source.error(0, "the file has no rows of numbers");
    }
    Row last = sample.rows().getLast();
    throw source.error(
        last.line(), "found no row of numbers up to here, only text: " + Source.quote(last.text()));
  }

  private static void fill(Source source, char delimiter, TableLayout layout, HostArray array)
      throws IOException {
    long index = 0;
    try (Rows rows = new Rows(source, delimiter)) {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        if (row.line() < layout.firstLine()) {
          continue;
        }
        if (index == array.size() || !row.fits(layout.width())) {
          throw source.error(row.line(), "the file changed while it was being read");
        }
        for (int column : layout.columns()) {
          String cell = row.cell(column);
          try {
            store(array, index++, cell);
          } catch (NumberFormatException e) {
            throw source.error(
                row.line(),
                layout.describe(column)
                    + " has "
                    + Source.quote(cell)
                    + ", which "
                    + e.getMessage());
          }
        }
      }
    }
    if (index < array.size()) {
      throw source.error(0, "the file changed while it was being read");
    }
  }

  private static void store(HostArray array, long index, String cell) {
    DType type = array.dtype();
    if (!type.isFloating()) {
      Elements.setInteger(array, index, Numbers.integer(cell));
      return;
    }
    boolean single = type.realType() == DType.F32;
    String[] parts = type.isComplex() ? Numbers.complexParts(cell) : null;
    if (parts == null) {
      Elements.set(array, index, Numbers.real(cell, single), 0);
    } else {
      Elements.set(array, index, Numbers.real(parts[0], single), Numbers.real(parts[1], single));
    }
  }
}
