package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.SubtractRows.ROWS;

import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * Cholesky of a matrix that fits in the cache. The factor's columns are the {@link SolvedRows}, and
 * the numbers down their lines are the weights of a row's conjugate. Finished groups are mirrored
 * into the other half, where those weights lie in runs.
 */
final class PackedCholesky {
  private PackedCholesky() {}

  /** Returns 0, or the number from 1 of the first pivot that is not positive. */
  static int factor(Workspace workspace, Block square) {
    int n = square.rows();
    SolvedRows rows = new SolvedRows(workspace.loops, workspace.left, n, n, square.parts());
    for (int first = 0; first < n; first += ROWS) {
      int failure = factorGroup(workspace, square.transposed(), rows, first);
      if (failure > 0) {
        return failure;
      }
    }
    return 0;
  }

  private static int factorGroup(Workspace workspace, Block upper, SolvedRows rows, int first) {
    Numbers x = rows.numbers;
    int parts = upper.parts();
    int cols = upper.cols() - first;
    int count = Math.min(ROWS, cols);
    int corner = rows.at(first, first);
    workspace.load(upper, first, first, count, cols, x, corner, rows.rowPitch);
    rows.subtractAbove(first, count, first, cols, x, rows.at(first, 0), rows.rowPitch);
    for (int j = first; j < first + count; j++) {
      rows.subtractInGroup(j, first, cols, x, rows.at(first, j), rows.linePitch);
      double pivot = x.get(rows.at(j, j));
      if (!(pivot > 0)) {
        return j + 1;
      }
      x.set(rows.at(j, j), Math.sqrt(pivot));
      double root = x.get(rows.at(j, j));
      rows.divide(j, first, cols, root, 0);
      x.fill(rows.at(j, first), (j + 1 - first) * parts, 0);
      x.set(rows.at(j, j), root);
      rows.finish(j, first, cols);
    }
    workspace.update(1, x, corner, rows.rowPitch, 0, upper, first, first, count, cols);
    if (cols > ROWS) {
      int beside = rows.at(first, first + ROWS);
      int below = rows.at(first + ROWS, first);
      workspace.loops.transposeReal.copy(
          x, beside, rows.linePitch, x, below, rows.linePitch, ROWS * parts, (cols - ROWS) * parts);
    }
    return 0;
  }
}
