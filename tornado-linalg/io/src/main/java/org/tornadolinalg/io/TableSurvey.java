package org.tornadolinalg.io;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.tornadolinalg.DType;

/** The first pass over a table: checks every cell, counts the rows, and finds the element type. */
final class TableSurvey {
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+−]?[1-9]\\d{0,2},\\d{3}");
  private static final Pattern THOUSANDS =
      Pattern.compile("[-+−]?\\d{1,3}(?:[,.'’\\p{Zs}]\\d{3}){1,6}(?:[.,]\\d++)?");
  private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?:?");

  /** Every integer of this many digits or fewer is a double. */
  private static final int EXACT_DIGITS = 15;

  private final Source source;
  private final TableLayout layout;
  private final Tally points = new Tally();
  private final Tally commas = new Tally();
  private final Tally missing = new Tally();
  private final Tally rounded = new Tally();
  private String firstComma = "";
  private boolean commaIsDecimal;
  private boolean complex;
  private boolean allLongs = true;
  private long rows;

  TableSurvey(Source source, TableLayout layout, char delimiter) {
    this.source = source;
    this.layout = layout;
    commaIsDecimal = delimiter == ';' || source.options().decimalComma();
  }

  void add(Row row) {
    rows++;
    if (!row.fits(layout.width())) {
      int cells = row.count() < layout.width() ? row.count() : row.width();
      throw source.error(
          row.line(),
          "the row has "
              + Source.count(cells, "cell")
              + ", but the table has "
              + Source.count(layout.width(), "column")
              + ": "
              + Source.quote(row.text()));
    }
    if (layout.dropsLabels() && TOTAL.matcher(row.cell(0)).matches()) {
      throw source.error(
          row.line(), "this looks like a row of totals; delete it, or label it otherwise");
    }
    for (int column : layout.columns()) {
      add(row, column, row.cell(column));
    }
  }

  private void add(Row row, int column, String cell) {
    Numbers.Kind kind = Numbers.kind(cell);
    allLongs &= kind == Numbers.Kind.INTEGER;
    switch (kind) {
      case NONE -> throw source.error(row.line(), layout.describe(column) + fault(cell));
      case COMPLEX -> complex = true;
      case POINT -> points.add(row.line());
      case COMMA -> {
        firstComma = commas.count() == 0 ? cell : firstComma;
        commas.add(row.line());
        commaIsDecimal = commaIsDecimal || !MAYBE_THOUSANDS.matcher(cell).matches();
      }
      case INTEGER -> {
        if (cell.length() > EXACT_DIGITS) {
          addLongInteger(row, new BigInteger(cell.replace('−', '-')));
        }
      }
      case OTHER_REAL -> {
        if (cell.equals("NA")) {
          missing.add(row.line());
        }
      }
    }
  }

  private void addLongInteger(Row row, BigInteger value) {
    allLongs &= value.bitLength() < Long.SIZE;
    double nearest = value.doubleValue();
    if (Double.isInfinite(nearest) || !new BigDecimal(nearest).toBigInteger().equals(value)) {
      rounded.add(row.line());
    }
  }

  private static String fault(String cell) {
    if (cell.isEmpty()) {
      return " is empty; write a number or NaN, or choose other columns";
    }
    String remedy;
    if (Sample.isMissing(cell)) {
      remedy = "write a number or NaN";
    } else if (THOUSANDS.matcher(cell).matches()) {
      remedy = "save the file without thousands separators";
    } else {
      remedy = "correct it, choose other columns, or start a line that is not data with #";
    }
    return " has " + Source.quote(cell) + ", which is not a number; " + remedy;
  }

  long rows() {
    return rows;
  }

  /** Checks what only the whole table shows, and returns the type to read it as. */
  DType finish() {
    if (commas.count() > 0 && points.count() > 0) {
      throw source.error(
          commas.firstLine(),
          Source.quote(firstComma)
              + " has a comma, but line "
              + points.firstLine()
              + " has a point; use one decimal mark, and no thousands separators");
    }
    if (points.count() > 0 && source.options().decimalComma()) {
      throw source.error(
          points.firstLine(),
          "a number has a point, but the decimal mark was stated to be a comma");
    }
    if (commas.count() > 0 && !commaIsDecimal) {
      throw source.error(
          commas.firstLine(),
          Source.quote(firstComma)
              + " is ambiguous: the comma marks decimals, or thousands;"
              + " save the file with decimal points and no thousands separators");
    }
    if (commas.count() > 0) {
      source.note(
          commas.firstLine(),
          "read the comma in " + Source.quote(firstComma) + " as a decimal mark");
    }
    if (missing.count() > 0) {
      source.note(missing.firstLine(), "read NA as NaN" + missing.others());
    }
    DType stated = source.options().textType();
    if (stated != null) {
      return stated;
    }
    if (rounded.count() > 0 && allLongs) {
      source.note(rounded.firstLine(), "read the table as I64, since F64 would round a number");
      return DType.I64;
    }
    return complex ? DType.C128 : DType.F64;
  }
}
