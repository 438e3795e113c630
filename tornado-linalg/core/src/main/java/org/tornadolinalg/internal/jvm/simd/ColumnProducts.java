package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/**
 * Products of a few contiguous columns with {@link Column}s, by one worker and with none of a
 * GEMM's preparation. They start at a row or a little above it, so as to use whole vectors: there a
 * factor must be zero, the matrix finite, and a result is spoiled.
 */
public final class ColumnProducts {
  /** The most columns that one call may take. */
  public static final int MOST_COLUMNS = 128;

  /** In cache lines. */
  private static final int LONGEST_SHORT_ROW = 24;

  private final Workspace workspace;
  private final Precision loops;
  private final int sums;
  private final Numbers running;
  private final Numbers weights;

  ColumnProducts(Workspace workspace) {
    this.workspace = workspace;
    loops = workspace.loops;
    sums = loops.line;
    running = new Numbers(loops.single, MOST_COLUMNS * sums);
    weights = new Numbers(loops.single, MOST_COLUMNS);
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
    for (int next = first; next < end; ) {
      Groups groups = Groups.of(a, next, end);
      for (int part = 0; part < x.parts; part++) {
        running.fill(0, 4 * groups.count * sums, 0);
        fold.run(
            a.data(),
            a.index(0, groups.col) + start,
            groups.pitch,
            x.numbers,
            part * x.size + start,
            running,
            0,
            count,
            groups.count);
        gather(groups, part, out);
      }
      next = groups.end;
    }
  }

  /** Adds {@code sign} times columns {@code first … end - 1} of A, each times its entry of x. */
  public void addTimes(double sign, Block a, int first, int end, int from, Column x, Column y) {
    int start = start(y.size, from * y.parts);
    int count = y.size - start;
    var add = loops.addFourRows.fastest((long) (end - first) * count);
    for (int next = first; next < end; ) {
      Groups groups = Groups.of(a, next, end);
      for (int part = 0; part < y.parts; part++) {
        weigh(sign, x, part, groups);
        add.run(
            weights,
            0,
            1,
            a.data(),
            a.index(0, groups.col) + start,
            groups.pitch,
            y.numbers,
            part * y.size + start,
            count,
            groups.count);
      }
      next = groups.end;
    }
  }

  /**
   * For columns {@code first … end - 1} of a matrix that is zero on and just above its diagonal,
   * does both {@link #addTimes} and {@link #adjointTimes} from the diagonal down.
   */
  public void mirror(Block a, int first, int end, Column x, Column y, Column out) {
    int next = first;
    // Near the top, whole lines would start outside the matrix.
    while (next < end && next * x.parts < sums + 4 * x.parts) {
      int to = next + (end - next - 1) % 4 + 1;
      adjointTimes(a, next, to, next, x, out);
      addTimes(1, a, next, to, next, x, y);
      next = to;
    }
    if (next == end) {
      return;
    }
    Groups groups = Groups.of(a, next, end);
    int length = x.size - groups.col * x.parts;
    var both =
        (length > LONGEST_SHORT_ROW * sums ? loops.mirrorFourRows : loops.mirrorShortRows)
            .fastest(8L * groups.count * length);
    for (int part = 0; part < x.parts; part++) {
      int at = (part + 1) * x.size;
      weigh(1, x, part, groups);
      running.fill(0, 4 * groups.count * sums, 0);
      both.run(
          a.data(),
          a.index(0, groups.col) + x.size,
          groups.pitch,
          x.numbers,
          at,
          running,
          0,
          weights,
          0,
          y.numbers,
          at,
          length,
          4 * x.parts,
          groups.count);
      gather(groups, part, out);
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
  private void gather(Groups groups, int part, Column out) {
    for (int col = groups.first; col < groups.end; col++) {
      double total = running.sumOfLine((col - groups.col) * sums);
      out.numbers.set(col * out.parts + part, part == 0 ? total : -total);
    }
  }

  private void weigh(double sign, Column x, int part, Groups groups) {
    for (int i = 0; i < 4 * groups.count; i++) {
      int col = groups.col + i;
      boolean counts = col >= groups.first && col < groups.end;
      weights.set(i, counts ? sign * x.numbers.get(col * x.parts + part) : 0);
    }
  }

  /** Some groups of four columns from {@code col} on, of which only a range counts. */
  private record Groups(int col, int count, long pitch, int first, int end) {
    /**
     * Covers a range, or if the matrix is too narrow for that its first column, four times over.
     */
    static Groups of(Block a, int first, int end) {
      int count = (end - first + 3) >> 2;
      return 4 * count > a.cols()
          ? new Groups(first, 1, 0, first, first + 1)
          : new Groups(
              Math.max(0, end - 4 * count), count, (long) a.colStride() * a.parts(), first, end);
    }
  }
}
