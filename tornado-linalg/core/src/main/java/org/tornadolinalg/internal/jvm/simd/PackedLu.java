package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.AddRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/**
 * LU with partial pivoting of a real panel that fits in the cache. A few columns are eliminated one
 * by one, and then taken from the rest of each row together. Every row meets the same terms in the
 * same order, so equal rows cancel exactly.
 */
final class PackedLu {
  private static final int STEP = 8;

  private final Precision loops;
  private final Numbers a;
  private final Numbers spare;
  private final int rows;
  private final int cols;
  private final int pitch;

  /** The columns being eliminated, each a run of {@link #rows} numbers. */
  private final Numbers strip;

  private PackedLu(Workspace workspace, int rows, int cols) {
    this.rows = rows;
    this.cols = cols;
    pitch = cols + STEP;
    loops = workspace.loops;
    a = workspace.left.reserve(rows * pitch);
    strip = workspace.right.reserve(STEP * rows);
    spare = workspace.lines.reserve(pitch);
  }

  static void factor(Workspace workspace, Block panel, int[] pivots) {
    PackedLu lu = new PackedLu(workspace, panel.rows(), panel.cols());
    workspace.load(panel, 0, 0, lu.rows, lu.cols, lu.a, 0, lu.pitch);
    for (int first = 0; first < lu.cols; first += STEP) {
      lu.eliminate(first, Math.min(STEP, lu.cols - first), pivots);
    }
    workspace.store(panel, 0, 0, lu.rows, lu.cols, lu.a, 0, lu.pitch);
  }

  private void eliminate(int first, int width, int[] pivots) {
    int height = rows - first;
    int corner = first * pitch + first;
    loops.transposeReal.copy(a, corner, pitch, strip, 0, rows, height, width);
    for (int j = 0; j < width; j++) {
      int pivot = j + strip.largestOf(j * rows + j, height - j);
      pivots[first + j] = first + pivot;
      swapRows(first, width, j, pivot);
      eliminateInStrip(j, width, height);
    }
    loops.transposeReal.copy(strip, 0, rows, a, corner, pitch, width, height);
    int rest = cols - first - width;
    if (rest == 0) {
      return;
    }
    // Subtracting is adding with the multipliers negated.
    loops.divide.fastest(4L * width * rows).run(strip, 0, (width - 1) * rows + height, -1);
    AddRows.Form addRows = loops.addRows.fastest((long) height * width * rest);
    for (int i = 1; i < height; i++) {
      int top = corner + width;
      addRows.run(Math.min(i, width), strip, i, rows, a, top, pitch, a, top + i * pitch, rest);
    }
  }

  private void swapRows(int first, int width, int row, int other) {
    if (row == other) {
      return;
    }
    for (int c = 0; c < width; c++) {
      double held = strip.get(c * rows + row);
      strip.set(c * rows + row, strip.get(c * rows + other));
      strip.set(c * rows + other, held);
    }
    a.copyTo((first + row) * pitch, spare, 0, cols);
    a.copyTo((first + other) * pitch, a, (first + row) * pitch, cols);
    spare.copyTo(0, a, (first + other) * pitch, cols);
  }

  private void eliminateInStrip(int j, int width, int height) {
    int below = j * rows + j + 1;
    int count = height - j - 1;
    double pivot = strip.get(below - 1);
    if (pivot != 0) {
      loops.divide.fastest(4L * count).run(strip, below, count, pivot);
    }
    for (int c = j + 1; c < width; c++) {
      int target = c * rows + j + 1;
      loops
          .update
          .fastest(count)
          .run(-strip.get(target - 1), strip, below, 1, strip, target, count);
    }
  }
}
