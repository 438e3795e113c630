package org.tornadolinalg.internal.jvm.simd;

import java.util.BitSet;
import org.tornadolinalg.internal.jvm.loops.AddRows;
import org.tornadolinalg.internal.jvm.loops.Divide;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.Transpose;

/**
 * LU with partial pivoting of columns that together are one cache line wide, in Crout's order and
 * in a copy that is stored by columns.
 *
 * <p>Each complex column is followed by i times itself, and each row of U is split into its real
 * and its imaginary parts, so that real loops serve.
 */
final class NarrowLu {
  private final Precision loops;
  private final int parts;
  private final Numbers columns;
  private final int columnPitch;

  /** The finished rows of U, a line apart. */
  private final Numbers upper;

  private final AddRows.Form addRows;
  private final Divide.Form divide;
  private int rows;
  private int cols;

  NarrowLu(Workspace workspace, Block panel) {
    loops = workspace.loops;
    parts = panel.parts();
    columnPitch = Cuts.pitch(panel.rows() * parts + loops.line);
    columns = workspace.right.reserve(loops.line * columnPitch);
    upper = workspace.result.reserve(loops.line * loops.line);
    long entries = (long) panel.rows() * panel.cols() * parts;
    addRows = loops.addRows.fastest(entries * loops.line);
    divide = loops.divide.fastest(4 * entries);
  }

  /** Factors a rectangle whose corner is on the diagonal, and notes where its pivots came from. */
  void factor(SolvedRows matrix, int first, int height, int width, int[] pivots) {
    rows = height;
    cols = width;
    Transpose transpose = parts == 1 ? loops.transposeReal : loops.transposeComplex;
    int corner = matrix.at(first, first);
    transpose.copy(matrix.numbers, corner, matrix.rowPitch, columns, 0, at(0, 1), rows, cols);
    for (int j = 0; j < cols; j++) {
      int pivot = finishColumn(j);
      finishRow(j);
      pivots[first + j] = first + pivot;
      matrix.swap(first + j, first + pivot);
    }
    transpose.copy(columns, 0, at(0, 1), matrix.numbers, corner, matrix.rowPitch, cols, rows);
  }

  private int at(int row, int col) {
    return (col * columnPitch + row) * parts;
  }

  /** Returns the row that the pivot came from. */
  private int finishColumn(int j) {
    int count = (rows - j) * parts;
    if (j > 0) {
      addRows.run(
          j * parts,
          -1,
          upper,
          j,
          loops.line,
          columns,
          j * parts,
          columnPitch,
          columns,
          at(j, j),
          padded(count));
    }
    int pivot = j + (columns.largestOf(at(j, j), count) >> (parts - 1));
    for (int part = 0; part < parts; part++) {
      columns.swap(j * parts + part, pivot * parts + part, columnPitch, cols * parts);
    }
    double re = columns.get(at(j, j));
    double im = parts == 2 ? columns.get(at(j, j) + 1) : 0;
    int below = at(j + 1, j);
    if (im != 0) {
      divideByComplex(below, count - 2, re, im);
    } else if (re != 0) {
      divide.run(columns, below, padded(count - parts), re);
    }
    if (parts == 2) {
      columns.timesI(below, below + columnPitch, count - 2);
    }
    return pivot;
  }

  /** Complex division can miss the exact 1 that lets equal rows cancel. */
  private void divideByComplex(int from, int count, double re, double im) {
    BitSet equal = new BitSet();
    for (int i = 0; i < count; i += 2) {
      if (columns.get(from + i) == re && columns.get(from + i + 1) == im) {
        equal.set(i);
      }
    }
    Quotients.divideByComplex(loops, columns, from, from + columnPitch, padded(count), re, im);
    for (int i = equal.nextSetBit(0); i >= 0; i = equal.nextSetBit(i + 1)) {
      columns.set(from + i, 1);
      columns.set(from + i + 1, 0);
    }
  }

  /** The whole line is computed, and only what lies beyond the diagonal is used. */
  private void finishRow(int j) {
    int count = cols - j - 1;
    for (int part = 0; count > 0 && part < parts; part++) {
      int line = (j * parts + part) * loops.line;
      columns.copyTo(at(j, j + 1) + part, at(0, 1), upper, line + j + 1, 1, count);
      if (j > 0) {
        addRows.run(
            j * parts,
            -1,
            columns,
            j * parts + part,
            columnPitch,
            upper,
            0,
            loops.line,
            upper,
            line,
            loops.line);
        upper.copyTo(line + j + 1, 1, columns, at(j, j + 1) + part, at(0, 1), count);
      }
    }
  }

  private int padded(int count) {
    return (count + loops.line - 1) & -loops.line;
  }
}
