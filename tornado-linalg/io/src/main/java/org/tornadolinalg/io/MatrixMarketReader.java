package org.tornadolinalg.io;

import java.io.IOException;
import java.util.BitSet;
import org.tornadolinalg.Complex;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.io.MatrixMarketHeader.Symmetry;

/** Reads a Matrix Market file's entries into a dense array. */
final class MatrixMarketReader {
  private final MatrixMarketEntries entries;
  private final MatrixMarketHeader header;
  private final HostArray array;

  /** The places that a coordinate file has named so far. */
  private final BitSet given;

  private long repeats;

  private MatrixMarketReader(Source source, Rows lines) {
    entries = new MatrixMarketEntries(source, lines);
    header = entries.header;
    entries.checkLength();
    try {
      array = source.allocate(header.sizeLine, header.type, header.shape);
    } catch (FileFormatException e) {
      throw header.coordinate ? e.orSparse() : e;
    }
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
    for (Row entry; (entry = entries.next()) != null; ) {
      if (header.coordinate) {
        addCoordinateEntry(entry);
      } else {
        store(entry, 0, row, col, false);
        if (++row == header.rows) {
          row = firstStoredRow(++col);
        }
      }
    }
    entries.noteRepeats(repeats);
    return array;
  }

  private long firstStoredRow(long col) {
    return switch (header.symmetry) {
      case GENERAL -> 0;
      case SKEW -> col + 1;
      case SYMMETRIC, HERMITIAN -> col;
    };
  }

  private void addCoordinateEntry(Row entry) {
    long row = entries.index(entry.cell(0), "row", header.rows);
    long col = entries.index(entry.cell(1), "column", header.cols);
    if (header.symmetry != Symmetry.GENERAL && row != col && given.get(place(col, row))) {
      throw entries.error(MatrixMarketEntries.mirroredTwice(row, col));
    }
    boolean repeated = given.get(place(row, col));
    given.set(place(row, col));
    repeats += repeated ? 1 : 0;
    store(entry, 2, row, col, repeated);
  }

  private int place(long row, long col) {
    return (int) (row * header.cols + col);
  }

  private void store(Row entry, int first, long row, long col, boolean add) {
    String text = header.pattern ? "1" : entries.number(entry.cell(first));
    if (header.type.isFloating()) {
      double imaginary =
          header.type.isComplex() ? entries.real(entries.number(entry.cell(first + 1))) : 0;
      storeFloating(entries.real(text), imaginary, row, col, add);
      return;
    }
    try {
      storeInteger(Numbers.integer(text, false), row, col, add);
    } catch (NumberFormatException e) {
      throw entries.error(Source.quote(text) + " " + e.getMessage());
    } catch (ArithmeticException e) {
      throw entries.error(Source.quote(text) + ", added up or mirrored, is past the range of I64");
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
      entries.checkDiagonal(real != 0, imaginary != 0);
    } else if (header.symmetry != Symmetry.GENERAL) {
      Elements.set(array, place(col, row), header.mirroredReal(re), header.mirroredImaginary(im));
    }
  }

  private void storeInteger(long value, long row, long col, boolean add) {
    long sum = add ? Math.addExact(value, array.getLong(place(row, col))) : value;
    Elements.setInteger(array, place(row, col), sum);
    if (row == col) {
      entries.checkDiagonal(value != 0, false);
    } else if (header.symmetry != Symmetry.GENERAL) {
      long mirrored = header.symmetry == Symmetry.SKEW ? Math.negateExact(sum) : sum;
      Elements.setInteger(array, place(col, row), mirrored);
    }
  }
}
