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
  /** So many rows take the rows above them together, and so many of those lines at a time. */
  private static final int SLAB = 16;

  private static final int DEPTH = 128;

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

  /**
   * A lower triangle that is stored by rows. Its first row, which may be left out, would start at
   * the origin.
   */
  record Lower(Numbers numbers, int origin, int pitch) {
    int at(int row, int number) {
      return origin + row * pitch + number;
    }
  }

  SolvedRows(Precision loops, Numbers buffer, int rows, int cols, int parts) {
    this.loops = loops;
    this.parts = parts;
    linePitch = pitch(loops, cols * parts);
    rowPitch = parts * linePitch;
    numbers = buffer.reserve((rows + ROWS) * rowPitch);
    width = cols * parts;
    spare = at(rows + ROWS - 1, 0);
    long entries = (long) rows * cols * parts;
    byGroups = loops.subtractRows.fastest(entries * Math.min(rows, cols) * parts / 3);
    singly = loops.addRows.fastest(8 * entries);
  }

  /**
   * Leaves room for the loops. An odd number of cache lines keeps rows out of each other's sets.
   */
  static int pitch(Precision loops, int numbers) {
    return (Math.ceilDiv(numbers, loops.line) + 1 | 1) * loops.line;
  }

  int at(int row, int col) {
    return row * rowPitch + col * parts;
  }

  /** Returns how many numbers the loops take for so many columns. */
  int padded(int cols) {
    return (cols * parts + loops.line - 1) & -loops.line;
  }

  /** Takes rows {@code from … to - 1} from some later ones, by the multipliers of a triangle. */
  void subtract(int from, int to, int row, int rows, int col, int cols, Lower lower) {
    for (int line = from * parts; line < to * parts; line += DEPTH) {
      byGroups.run(
          Math.min(DEPTH, to * parts - line),
          lower.numbers,
          lower.at(row, line),
          lower.pitch,
          numbers,
          line * linePitch + col * parts,
          linePitch,
          numbers,
          at(row, col),
          rowPitch,
          rows,
          padded(cols));
    }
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

  /** Finishes rows {@code top … bottom - 1}, from a multiple of 4 on, by such a triangle. */
  void substitute(int top, int bottom, int col, int cols, Lower lower, boolean unitDiagonal) {
    int slab = top;
    for (int row = top; row < bottom; row++) {
      if ((row - top) % SLAB == 0) {
        slab = row;
        subtract(0, slab, slab, Math.min(SLAB, bottom - slab), col, cols, lower);
      } else if (row % ROWS == 0) {
        subtract(slab, row, row, ROWS, col, cols, lower);
      }
      subtractInGroup(row, col, cols, lower.numbers, lower.at(row, (row & -ROWS) * parts), 1);
      if (!unitDiagonal) {
        int diagonal = lower.at(row, row * parts);
        double im = parts == 2 ? lower.numbers.get(diagonal + 1) : 0;
        divide(row, col, cols, lower.numbers.get(diagonal), im);
      }
      finish(row, col, cols);
    }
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
