package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.SubtractRows.ROWS;

import org.tornadolinalg.internal.jvm.loops.AddRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.SubtractRows;

/**
 * A matrix on the heap whose rows are finished from the top down, as in forward substitution. As in
 * {@link PackedGemm}, each finished complex row is followed by a line of i times itself, so that
 * real loops serve. The loops run on into padding, which may hold anything.
 */
final class SolvedRows {
  final Numbers numbers;

  /** The numbers from one line to the next, and from one row to the next. */
  final int linePitch;

  final int rowPitch;
  private final Precision loops;
  private final int parts;
  private final int width;
  private final int spare;
  private final SubtractRows.Form byGroups;
  private final AddRows.Form singly;

  SolvedRows(Precision loops, Numbers buffer, int rows, int cols, int parts) {
    this.loops = loops;
    this.parts = parts;
    // An odd number of cache lines keeps the rows out of each other's sets.
    linePitch = (Math.ceilDiv(cols * parts, loops.line) + 1 | 1) * loops.line;
    rowPitch = parts * linePitch;
    numbers = buffer.reserve((rows + ROWS) * rowPitch);
    width = cols * parts;
    spare = at(rows + ROWS - 1, 0);
    long entries = (long) rows * cols * parts;
    byGroups = loops.subtractRows.fastest(entries * Math.min(rows, cols) * parts / 3);
    singly = loops.addRows.fastest(8 * entries);
  }

  int at(int row, int col) {
    return row * rowPitch + col * parts;
  }

  /** Returns how many numbers the loops take for so many columns. */
  int padded(int cols) {
    return (cols * parts + loops.line - 1) & -loops.line;
  }

  /**
   * Takes from some rows, from {@code row} on, all the rows above them. The weights of a row lie in
   * a run, which for the first starts at {@code at}.
   */
  void subtractAbove(int row, int rows, int col, int cols, Numbers weights, int at, int pitch) {
    byGroups.run(
        row * parts,
        weights,
        at,
        pitch,
        numbers,
        at(0, col),
        linePitch,
        numbers,
        at(row, col),
        rowPitch,
        rows,
        padded(cols));
  }

  /** Takes from a row those above it in its group. Their weights start at {@code at}. */
  void subtractInGroup(int row, int col, int cols, Numbers weights, int at, int step) {
    int first = row & -ROWS;
    if (row > first) {
      singly.run(
          (row - first) * parts,
          -1,
          weights,
          at,
          step,
          numbers,
          at(first, col),
          linePitch,
          numbers,
          at(row, col),
          padded(cols));
    }
  }

  /** Takes the earlier rows from a row, by the multipliers of a lower triangle stored by rows. */
  void eliminate(int row, int col, int cols, Numbers lower, int pitch) {
    if (row % ROWS == 0) {
      subtractAbove(row, ROWS, col, cols, lower, row * pitch, pitch);
    }
    subtractInGroup(row, col, cols, lower, row * pitch + (row & -ROWS) * parts, 1);
  }

  void divide(int row, int col, int cols, double re, double im) {
    int at = at(row, col);
    if (im == 0) {
      loops.divide.fastest(4L * cols).run(numbers, at, padded(cols), re);
    } else {
      Quotients.divideByComplex(loops, numbers, at, at + linePitch, padded(cols), re, im);
    }
  }

  /** Exchanges two rows that are not finished, through the last line of the padding. */
  void swap(int row, int other) {
    if (row != other) {
      numbers.copyTo(at(row, 0), numbers, spare, width);
      numbers.copyTo(at(other, 0), numbers, at(row, 0), width);
      numbers.copyTo(spare, numbers, at(other, 0), width);
    }
  }

  void finish(int row, int col, int cols) {
    if (parts == 2) {
      numbers.timesI(at(row, col), at(row, col) + linePitch, 2 * cols);
    }
  }
}
