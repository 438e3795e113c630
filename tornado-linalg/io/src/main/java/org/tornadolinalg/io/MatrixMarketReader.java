package org.tornadolinalg.io;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.io.MatrixMarketHeader.Symmetry;

/** Reads a Matrix Market file's entries into a dense array. */
final class MatrixMarketReader {
  private final Source source;
  private final Rows lines;
  private final MatrixMarketHeader header;
  private final HostArray array;

  /** The places that a coordinate file has named so far. */
  private final BitSet given;

  private long repeats;

  private MatrixMarketReader(Source source, Rows lines) {
    this.source = source;
    this.lines = lines;
    header = new MatrixMarketHeader(source, lines);
    if (header.entries > source.size() / 2) {
      // Too few bytes for that many lines: count them for the message, and allocate nothing.
      long found = 0;
      while (nextRow() != null) {
        found++;
      }
      throw cutShort(found);
    }
    array = source.allocate(header.sizeLine, header.type, header.shape);
    given = new BitSet(header.coordinate ? (int) array.size() : 0);
  }

  static HostArray read(Source source) throws IOException {
    try (Rows lines = Rows.lines(source)) {
      return new MatrixMarketReader(source, lines).readEntries();
    }
  }

  private HostArray readEntries() {
    long col = 0;
    long row = firstStoredRow(col);
    for (long done = 0; done < header.entries; done++) {
      Row entry = nextRow();
      if (entry == null) {
        throw cutShort(done);
      }
      checkCount(entry);
      if (header.coordinate) {
        addCoordinateEntry(entry);
      } else {
        store(entry, 0, row, col, false);
        if (++row == header.rows) {
          row = firstStoredRow(++col);
        }
      }
    }
    if (nextRow() != null) {
      throw error(
          "there is more after the "
              + header.entries
              + " entries of the size on line "
              + header.sizeLine);
    }
    if (repeats > 0) {
      source.note(0, "added up entries for the same place, " + Source.count(repeats, "time"));
    }
    return array;
  }

  private long firstStoredRow(long col) {
    return switch (header.symmetry) {
      case GENERAL -> 0;
      case SKEW -> col + 1;
      case SYMMETRIC, HERMITIAN -> col;
    };
  }

  private @Nullable Row nextRow() {
    Row row;
    while ((row = MatrixMarketHeader.nextLine(lines)) != null) {
      if (!MatrixMarketHeader.isSkipped(row)) {
        return row;
      }
    }
    return null;
  }

  private void checkCount(Row entry) {
    int values = header.pattern ? 0 : header.type.isComplex() ? 2 : 1;
    if (header.pattern && entry.count() > 2) {
      // As in SciPy, the banner wins.
      source.tally("skipped the value%2$s on %1$d line%2$s of a pattern matrix", entry.line());
    } else if (entry.count() != values + (header.coordinate ? 2 : 0)) {
      String value = values == 1 ? "one value" : "a real and an imaginary part";
      String expected =
          header.pattern
              ? "a row and a column"
              : header.coordinate ? "a row, a column and " + value : value;
      throw error("expected " + expected + ", not " + Source.quote(entry.text()));
    }
  }

  private void addCoordinateEntry(Row entry) {
    long row = index(entry.cell(0), "row", header.rows);
    long col = index(entry.cell(1), "column", header.cols);
    if (header.symmetry != Symmetry.GENERAL && row != col && given.get(place(col, row))) {
      throw error(
          "both ("
              + (row + 1)
              + ", "
              + (col + 1)
              + ") and its mirror image are given;"
              + " list one triangle, or put 'general' in the banner");
    }
    boolean repeated = given.get(place(row, col));
    given.set(place(row, col));
    repeats += repeated ? 1 : 0;
    store(entry, 2, row, col, repeated);
  }

  private int place(long row, long col) {
    return (int) (row * header.cols + col);
  }

  private long index(String text, String what, long size) {
    long index;
    try {
      index = Numbers.integer(number(text), false);
    } catch (NumberFormatException e) {
      throw error("the " + what + " " + Source.quote(text) + " " + e.getMessage());
    }
    if (index < 1 || index > size) {
      throw error(what + " " + index + " is out of range: they are numbered 1 to " + size);
    }
    return index - 1;
  }

  private void store(Row entry, int first, long row, long col, boolean add) {
    String text = header.pattern ? "1" : number(entry.cell(first));
    if (header.type.isFloating()) {
      double imaginary = header.type.isComplex() ? real(number(entry.cell(first + 1))) : 0;
      storeFloating(real(text), imaginary, row, col, add);
      return;
    }
    try {
      storeInteger(Numbers.integer(text, false), row, col, add);
    } catch (NumberFormatException e) {
      throw error(Source.quote(text) + " " + e.getMessage());
    } catch (ArithmeticException e) {
      throw error(Source.quote(text) + ", added up or mirrored, is past the range of I64");
    }
  }

  private String number(String text) {
    if (text.indexOf(',') >= 0) {
      throw error(Source.quote(text) + " has a comma; this format uses spaces and decimal points");
    }
    return text;
  }

  private double real(String text) {
    try {
      return Numbers.real(text, false, header.type.realType() == DType.F32);
    } catch (NumberFormatException e) {
      throw error(Source.quote(text) + " " + e.getMessage());
    }
  }

  private void storeFloating(double real, double imaginary, long row, long col, boolean add) {
    double re = real;
    double im = imaginary;
    if (add) {
      Complex earlier = array.getComplex(place(row, col));
      re += earlier.real();
      im += earlier.imag();
    }
    Elements.set(array, place(row, col), re, im);
    if (row == col) {
      checkDiagonal(real != 0, imaginary != 0);
    } else if (header.symmetry != Symmetry.GENERAL) {
      // 0 - x leaves a zero positive, as it is where no entry is given.
      double mirroredRe = header.symmetry == Symmetry.SKEW ? 0 - re : re;
      double mirroredIm = header.symmetry == Symmetry.SYMMETRIC ? im : 0 - im;
      Elements.set(array, place(col, row), mirroredRe, mirroredIm);
    }
  }

  private void storeInteger(long value, long row, long col, boolean add) {
    long sum = add ? Math.addExact(value, array.getLong(place(row, col))) : value;
    Elements.setInteger(array, place(row, col), sum);
    if (row == col) {
      checkDiagonal(value != 0, false);
    } else if (header.symmetry != Symmetry.GENERAL) {
      long mirrored = header.symmetry == Symmetry.SKEW ? Math.negateExact(sum) : sum;
      Elements.setInteger(array, place(col, row), mirrored);
    }
  }

  private void checkDiagonal(boolean hasReal, boolean hasImaginary) {
    if (header.symmetry == Symmetry.SKEW && (hasReal || hasImaginary)) {
      throw error("the diagonal of a skew-symmetric matrix must be zero");
    }
    if (header.symmetry == Symmetry.HERMITIAN && hasImaginary) {
      throw error("the diagonal of a Hermitian matrix must be real");
    }
  }

  private FileFormatException cutShort(long found) {
    return error(
        "the file ends after "
            + found
            + " of the "
            + header.entries
            + " entries of the size on line "
            + header.sizeLine);
  }

  private FileFormatException error(String cause) {
    return source.error(lines.line(), cause);
  }
}
