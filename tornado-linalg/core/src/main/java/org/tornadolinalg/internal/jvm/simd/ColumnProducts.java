package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/**
 * Products of a few contiguous columns with {@link Column}s, by one worker and with none of a
 * GEMM's preparation. They start at a row or a little above it, so as to use whole vectors: there a
 * factor must be zero, the matrix finite, and a result is spoiled.
 */
public final class ColumnProducts {
  private final Workspace workspace;
  private final Precision loops;
  private final int sums;
  private final Numbers running;
  private final Numbers weights;

  ColumnProducts(Workspace workspace) {
    this.workspace = workspace;
    loops = workspace.loops;
    sums = loops.line;
    running = new Numbers(loops.single, 4 * sums);
    weights = new Numbers(loops.single, 4);
  }

  /** Copies the end of a matrix's first column, conjugated if the matrix is. */
  public void load(Block a, int from, Column x) {
    workspace.load(
        a.transposed(),
        0,
        from,
        1,
        a.rows() - from,
        x.numbers,
        from * x.parts,
        x.size - from * x.parts);
  }

  /** Copies the end of a vector to a matrix's first column. */
  public void store(Column x, int from, Block a) {
    workspace.store(
        a.transposed(),
        0,
        from,
        1,
        a.rows() - from,
        x.numbers,
        from * x.parts,
        x.size - from * x.parts);
  }

  /** Sets the end of y to {@code alpha·x + beta·y}, in both halves or only in the first. */
  public void update(double alpha, Column x, double beta, Column y, int from, int halves) {
    int start = start(y.size, from * y.parts);
    int count = y.size - start;
    for (int at = start; at < halves * y.size; at += y.size) {
      loops.update.fastest(count).run(alpha, x.numbers, at, beta, y.numbers, at, count);
    }
  }

  /** Sets entries {@code first … end - 1} of out to those of {@code Aᴴ·x}, for a sealed x. */
  public void adjointTimes(Block a, int first, int end, int from, Column x, Column out) {
    int start = start(x.size, from * x.parts);
    int count = x.size - start;
    var fold = loops.foldFourRows.fastest((long) (end - first) * count);
    int step = end - first < 4 ? 1 : 4;
    long pitch = step == 1 ? 0 : (long) a.colStride() * x.parts;
    for (int next = first; next < end; next += step) {
      int col = Math.min(next, end - step);
      for (int part = 0; part < x.parts; part++) {
        running.fill(0, 4 * sums, 0);
        fold.run(
            a.data(),
            a.index(0, col) + start,
            pitch,
            x.numbers,
            part * x.size + start,
            running,
            0,
            count);
        for (int i = 0; i < step; i++) {
          out.numbers.set((col + i) * x.parts + part, total(i, part));
        }
      }
    }
  }

  /** Adds {@code sign} times columns {@code first … end - 1} of A, each times its entry of x. */
  public void addTimes(double sign, Block a, int first, int end, int from, Column x, Column y) {
    int start = start(y.size, from * y.parts);
    int count = y.size - start;
    var add = loops.addFourRows.fastest((long) (end - first) * count);
    int step = end < 4 ? 1 : 4;
    long pitch = step == 1 ? 0 : (long) a.colStride() * y.parts;
    for (int next = first; next < end; next += step) {
      int col = Math.min(next, end - step);
      for (int part = 0; part < y.parts; part++) {
        weigh(sign, x, part, col, next, Math.min(end, next + step));
        add.run(
            weights,
            0,
            1,
            a.data(),
            a.index(0, col) + start,
            pitch,
            y.numbers,
            part * y.size + start,
            count);
      }
    }
  }

  /**
   * For columns {@code first … end - 1}, at most four, of a matrix that is zero on and above its
   * diagonal, does both {@link #addTimes} and {@link #adjointTimes}.
   */
  public void mirror(Block a, int first, int end, Column x, Column y, Column out) {
    int start = start(x.size, first * x.parts);
    int count = x.size - start;
    if (end < 4 || count % sums != 0) {
      adjointTimes(a, first, end, first, x, out);
      addTimes(1, a, first, end, first, x, y);
      return;
    }
    var both = loops.mirrorFourRows.fastest(8L * count);
    int col = end - 4;
    for (int part = 0; part < x.parts; part++) {
      int at = part * x.size + start;
      weigh(1, x, part, col, first, end);
      running.fill(0, 4 * sums, 0);
      both.run(
          a.data(),
          a.index(0, col) + start,
          (long) a.colStride() * x.parts,
          x.numbers,
          at,
          running,
          0,
          weights,
          0,
          y.numbers,
          at,
          count);
      for (int i = first; i < end; i++) {
        out.numbers.set(i * x.parts + part, total(i - col, part));
      }
    }
  }

  /** Finishes the additions to y: those by imaginary weights wait in its second half. */
  public void join(Column y, int from) {
    if (y.parts == 2) {
      int count = y.size - 2 * from;
      y.numbers.timesI(y.size + 2 * from, y.size + 2 * from, count);
      loops
          .update
          .fastest(count)
          .run(1, y.numbers, y.size + 2 * from, 1, y.numbers, 2 * from, count);
      y.numbers.fill(y.size, y.size, 0);
    }
  }

  private int start(int size, int first) {
    return Math.max(0, size - ((size - first + sums - 1) & -sums));
  }

  /** The product with i·x is the imaginary part's negative. */
  private double total(int row, int part) {
    double total = running.sumOfPairs(row * sums, sums);
    return part == 0 ? total : -total;
  }

  /** Takes the weights of four columns from {@code col} on, of which only a range counts. */
  private void weigh(double sign, Column x, int part, int col, int first, int end) {
    for (int i = 0; i < 4; i++) {
      boolean counts = col + i >= first && col + i < end;
      weights.set(i, counts ? sign * x.numbers.get((col + i) * x.parts + part) : 0);
    }
  }
}
