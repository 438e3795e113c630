package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.SubtractRows.ROWS;

import java.util.concurrent.atomic.AtomicInteger;
import org.tornadolinalg.internal.jvm.simd.SolvedRows.Lower;

/**
 * {@code A = Uᴴ·U}, a band of U's columns at a time. A band is one worker's {@link SolvedRows}: it
 * is solved with the bands before it as they are finished, and then factors its own corner. So
 * workers write to nothing that another reads meanwhile.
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

  /** Each finished band as rows of {@code Uᴴ}, with the diagonal. */
  private final Lower[] lower;

  /** The bands of {@link #lower} that are ready, or {@link #STOPPED}. */
  private final AtomicInteger ready = new AtomicInteger();

  private volatile int failure;

  private PackedCholesky(Workspace workspace, Block source, Block upper) {
    this.source = source;
    this.upper = upper;
    parts = upper.parts();
    int n = upper.rows();
    int bytes = upper.dtype().byteSize();
    width = n * bytes <= WHOLE_BYTES ? n : BAND_BYTES / bytes;
    lower = new Lower[Math.ceilDiv(n, width)];
    int end = 0;
    for (int band = 0; band < lower.length; band++) {
      int pitch = parts * SolvedRows.pitch(workspace.loops, (band + 1) * width * parts);
      lower[band] = new Lower(workspace.left, end - band * width * pitch, pitch);
      end += Cuts.roundUp(width, ROWS) * pitch;
    }
    workspace.left.reserve(end);
  }

  /**
   * Reads the upper half of the source, which may be the target, and writes zeros below the
   * target's. Returns 0, or the number from 1 of the first pivot that is not positive.
   */
  static int factor(Team team, Block source, Block upper) {
    PackedCholesky cholesky = new PackedCholesky(team.own(), source, upper);
    int n = upper.rows();
    int bands = cholesky.lower.length;
    // The zeros come last, for the workers that would wait for the last band.
    team.inOrder(
        2 * bands - 1,
        (long) n * n * n / 6,
        (task, workspace) -> {
          if (task < bands) {
            cholesky.takeBand(task, workspace);
          } else {
            cholesky.clearBeside(2 * bands - 1 - task);
          }
        });
    return cholesky.failure;
  }

  private void takeBand(int band, Workspace workspace) {
    int left = band * width;
    int right = Math.min(upper.rows(), left + width);
    boolean finished = false;
    try {
      workspace.workers.checkInterrupt();
      SolvedRows x = new SolvedRows(workspace.loops, workspace.right, right, right - left, parts);
      finished = solveAbove(workspace, x, left, right) && factorCorner(workspace, x, left, right);
      if (finished) {
        ready.accumulateAndGet(band + 1, Math::max);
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
    for (int band = 0; band < left / width; band++) {
      int needed = band + 1;
      Team.await(() -> ready.get() >= needed);
      if (ready.get() == STOPPED) {
        return false;
      }
      x.substitute(band * width, needed * width, 0, cols, lower[band], false);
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
      x.subtract(0, first, first, count, col, cols, lower[left / width]);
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
    Lower band = lower[left / width];
    workspace.loops.transposeReal.copy(
        x.numbers,
        x.at(row, col),
        x.linePitch,
        band.numbers(),
        band.at(left + col, row * parts),
        band.pitch() / parts,
        rows * parts,
        cols * parts);
  }

  private void store(Workspace workspace, SolvedRows x, int left, int right) {
    for (int row = left + ROWS; row < right; row++) {
      x.numbers.fill(x.at(row, 0), (row - left & -ROWS) * parts, 0);
    }
    workspace.update(1, x.numbers, 0, x.rowPitch, 0, upper, 0, left, right, right - left);
  }

  private void clearBeside(int band) {
    int top = band * width;
    upper.part(top, 0, Math.min(width, upper.rows() - top), top).transposed().clearColumns();
  }
}
