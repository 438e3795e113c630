package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.SubtractRows.ROWS;

import java.util.concurrent.atomic.AtomicInteger;
import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * {@code A = Uᴴ·U} for a matrix that fits in the cache, a band of U's columns at a time. A band is
 * one worker's {@link SolvedRows}: it is solved with the bands before it as they are finished, and
 * then factors its own corner. So workers write to nothing that another reads meanwhile.
 */
final class PackedCholesky {
  /** Up to so many bytes in a row, the whole is one band. */
  private static final int WHOLE_BYTES = 1024;

  private static final int BAND_BYTES = 256;
  private static final int STOPPED = Integer.MAX_VALUE;

  private final Block source;
  private final Block upper;
  private final int parts;
  private final int width;

  /** The finished bands as rows of {@code Uᴴ}, with the diagonal. */
  private final Numbers lower;

  private final int pitch;

  /** The rows of {@link #lower} that are ready, or {@link #STOPPED}. */
  private final AtomicInteger ready = new AtomicInteger();

  private volatile int failure;

  private PackedCholesky(Workspace workspace, Block source, Block upper) {
    this.source = source;
    this.upper = upper;
    parts = upper.parts();
    int n = upper.rows();
    int bytes = upper.dtype().byteSize();
    width = n * bytes <= WHOLE_BYTES ? n : BAND_BYTES / bytes;
    pitch = SolvedRows.pitch(workspace.loops, n * parts);
    lower = workspace.left.reserve((n + ROWS) * parts * pitch);
  }

  /**
   * Reads the upper half of the source, which may be the target, and writes zeros below the
   * target's. Returns 0, or the number from 1 of the first pivot that is not positive.
   */
  static int factor(Team team, Block source, Block upper) {
    PackedCholesky cholesky = new PackedCholesky(team.own(), source, upper);
    int n = upper.rows();
    team.inOrder(Math.ceilDiv(n, cholesky.width), (long) n * n * n / 6, cholesky::takeBand);
    return cholesky.failure;
  }

  private void takeBand(int band, Workspace workspace) {
    int left = band * width;
    int right = Math.min(upper.rows(), left + width);
    boolean finished = false;
    try {
      SolvedRows x = new SolvedRows(workspace.loops, workspace.right, right, right - left, parts);
      finished = solveAbove(workspace, x, left, right) && factorCorner(workspace, x, left, right);
      if (finished) {
        ready.accumulateAndGet(right, Math::max);
        store(workspace, x, left, right);
      }
    } finally {
      if (!finished) {
        ready.set(STOPPED);
      }
    }
  }

  private boolean solveAbove(Workspace workspace, SolvedRows x, int left, int right) {
    int cols = right - left;
    workspace.load(source, 0, left, left, cols, x.numbers, 0, x.rowPitch);
    for (int top = 0; top < left; top += width) {
      int bottom = top + width;
      Team.await(() -> ready.get() >= bottom);
      if (ready.get() == STOPPED) {
        return false;
      }
      x.substitute(top, bottom, 0, cols, lower, parts * pitch, false);
    }
    mirror(workspace, x, 0, left, left, 0, cols);
    return true;
  }

  private boolean factorCorner(Workspace workspace, SolvedRows x, int left, int right) {
    for (int first = left; first < right; first += ROWS) {
      int col = first - left;
      int cols = right - first;
      int count = Math.min(ROWS, cols);
      workspace.load(source, first, first, count, cols, x.numbers, x.at(first, col), x.rowPitch);
      x.subtract(0, first, first, count, col, cols, lower, parts * pitch);
      for (int j = first; j < first + count; j++) {
        if (!finishRow(x, j, first, col, cols)) {
          failure = j + 1;
          return false;
        }
      }
      mirror(workspace, x, first, count, left, col, cols);
    }
    return true;
  }

  /** The numbers down the lines of a column are the weights of its conjugate. */
  private boolean finishRow(SolvedRows x, int j, int first, int col, int cols) {
    int diagonal = x.at(j, col + j - first);
    x.subtractInGroup(j, col, cols, x.numbers, x.at(first, col + j - first), x.linePitch);
    double pivot = x.numbers.get(diagonal);
    if (!(pivot > 0 && pivot < Double.POSITIVE_INFINITY)) {
      return false;
    }
    double root = x.numbers.single ? (float) Math.sqrt(pivot) : Math.sqrt(pivot);
    x.divide(j, col, cols, root, 0);
    x.numbers.fill(x.at(j, col), (j + 1 - first) * parts, 0);
    x.numbers.set(diagonal, root);
    x.finish(j, col, cols);
    return true;
  }

  private void mirror(
      Workspace workspace, SolvedRows x, int row, int rows, int left, int col, int cols) {
    workspace.loops.transposeReal.copy(
        x.numbers,
        x.at(row, col),
        x.linePitch,
        lower,
        ((left + col) * pitch + row) * parts,
        pitch,
        rows * parts,
        cols * parts);
  }

  private void store(Workspace workspace, SolvedRows x, int left, int right) {
    for (int row = left + ROWS; row < right; row++) {
      x.numbers.fill(x.at(row, 0), (row - left & -ROWS) * parts, 0);
    }
    workspace.update(1, x.numbers, 0, x.rowPitch, 0, upper, 0, left, right, right - left);
    if (left > 0) {
      upper.part(left, 0, right - left, left).transposed().clearColumns();
    }
  }
}
