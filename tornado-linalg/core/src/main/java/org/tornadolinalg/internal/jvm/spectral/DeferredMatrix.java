package org.tornadolinalg.internal.jvm.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.Column;
import org.tornadolinalg.internal.jvm.simd.ColumnProducts;

/**
 * The square matrix {@code A − L·Rᴴ}, stored by columns. A reduction adds rank-one terms to L and
 * R, and they reach A a panel at a time, as one GEMM.
 */
final class DeferredMatrix {
  /** The entries of A that repay a task, and the sum of its results. */
  private static final int ENTRIES_PER_PIECE = 1 << 14;

  private static final int MOST_PIECES = 16;

  /** A step that passes over its columns again finds this much still in the nearest cache. */
  private static final int BYTES_PER_STEP = 16 << 10;

  final Block stored;
  final ColumnProducts products;
  private final Runner runner;
  private final Block left;
  private final Block right;
  private final Column weights;
  private final Column[] partials = new Column[MOST_PIECES];
  private final int order;
  private int terms;

  /** Work on a few columns, which adds to a vector. */
  @FunctionalInterface
  interface Step {
    void run(ColumnProducts products, int first, int end, Column sum);
  }

  DeferredMatrix(Runner runner, Block stored) {
    this.runner = runner;
    this.stored = stored;
    order = stored.rows();
    products = runner.primitives().columnProducts(stored);
    left = runner.scratch().zeros(stored.dtype(), order, capacity(order));
    right = runner.scratch().zeros(stored.dtype(), order, capacity(order));
    weights = new Column(left.transposed());
  }

  static long scratchBytes(DType dtype, int order) {
    return 2 * Scratch.bytes(dtype, order, capacity(order));
  }

  /** More terms make a better GEMM, and dearer corrections. */
  private static int capacity(int order) {
    return order < 200 ? 16 : 32;
  }

  /** Subtracts {@code l·rᴴ} from the rows and columns from {@code from} on. */
  void subtract(Column l, Column r, int from) {
    products.store(l, from, left.column(terms));
    products.store(r, from, right.column(terms));
    terms++;
  }

  /** Sets the end of x to that of a column. */
  void readColumn(int col, int from, Column x) {
    read(stored.column(col), left, right, col, from, x);
  }

  /** Sets the end of x to the adjoint of the end of a row. */
  void readRow(int row, int from, Column x) {
    read(stored.adjoint().column(row), right, left, row, from, x);
  }

  private void read(Block line, Block l, Block r, int index, int from, Column x) {
    x.clear();
    products.load(line, from, x);
    if (terms > 0) {
      products.load(r.part(index, 0, 1, terms).adjoint(), 0, weights);
      products.addTimes(-1, l, 0, terms, from, weights, x);
      products.join(x, from);
    }
  }

  /**
   * Takes from the end of y what the terms give to the matrix, or its adjoint, times a sealed x.
   */
  void correct(boolean adjoint, Column x, int xFrom, Column y, int yFrom) {
    products.adjointTimes(adjoint ? left : right, 0, terms, xFrom, x, weights);
    products.addTimes(-1, adjoint ? right : left, 0, terms, yFrom, weights, y);
    products.join(y, yFrom);
  }

  /**
   * Takes the steps for all columns from {@code from} on, and sets the end of y to their sum. The
   * pieces that workers take depend on the size alone, and so do the bits.
   *
   * @param triangle whether the steps pass over only the lower half
   */
  void sweep(int from, boolean triangle, Column y, Step step) {
    int size = order - from;
    long entries = (long) size * size * y.parts * y.parts / (triangle ? 2 : 1);
    int pieces =
        Integer.highestOneBit(
            Math.clamp((long) Math.sqrt(2.0 * entries / ENTRIES_PER_PIECE), 1, MOST_PIECES));
    for (int piece = 1; piece < pieces && partials[pieces - 1] == null; piece++) {
      partials[piece] = new Column(stored);
    }
    partials[0] = y;
    int threads = runner.workers().available();
    // With as many tasks as workers, each tends to get the columns that its cache holds.
    int tasks = Integer.bitCount(threads) == 1 ? Math.min(threads, pieces) : pieces;
    int each = pieces / tasks;
    runner.forEach(
        tasks,
        task -> {
          ColumnProducts own = runner.primitives().columnProducts(stored);
          for (int i = 0; i < each; i++) {
            // Turning back each time, a task starts where it last ended.
            int piece = task * each + (from % 2 == 0 ? i : each - 1 - i);
            partials[piece].clear();
            takeSteps(
                own,
                cut(from, triangle, pieces, piece),
                cut(from, triangle, pieces, piece + 1),
                triangle,
                step,
                partials[piece],
                size);
          }
          addPairwise(own, from, task * each, each, 1);
        });
    addPairwise(products, from, 0, pieces, each);
    products.join(y, from);
  }

  private static void takeSteps(
      ColumnProducts own, int first, int end, boolean triangle, Step step, Column sum, int size) {
    int fitting = BYTES_PER_STEP / (size * sum.parts * sum.numbers.numberBytes()) & -4;
    int most = ColumnProducts.MOST_COLUMNS;
    int width = triangle && sum.parts == 1 ? most : Math.clamp(fitting, 4, most);
    for (int next = first; next < end; ) {
      int to = next + (end - next - 1) % width + 1;
      step.run(own, next, to, sum);
      next = to;
    }
  }

  /** Leaves in the first of some pieces their sum, given the sums of runs of {@code done}. */
  private void addPairwise(ColumnProducts own, int from, int first, int count, int done) {
    for (int gap = done; gap < count; gap *= 2) {
      for (int piece = first; piece < first + count; piece += 2 * gap) {
        own.update(1, partials[piece + gap], 1, partials[piece], from, partials[piece].parts);
      }
    }
  }

  /** Returns a piece's first column. Groups of four are counted from the end. */
  private int cut(int from, boolean triangle, int pieces, int piece) {
    double share = (double) (pieces - piece) / pieces;
    int groups = (int) (Math.ceilDiv(order - from, 4) * (triangle ? Math.sqrt(share) : share));
    return Math.max(from, order - 4 * groups);
  }

  /**
   * If the panel is full, applies its terms to the rows and columns from {@code first} on, and
   * returns true.
   */
  boolean flushIfFull(int first, boolean lowerOnly) {
    if (terms < left.cols()) {
      return false;
    }
    Runner.checkInterrupt();
    int size = order - first;
    Block l = left.part(first, 0, size, terms);
    Block r = right.part(first, 0, size, terms);
    runner
        .primitives()
        .gemm(-1, l, r.adjoint(), 1, stored.part(first, first, size, size), lowerOnly);
    terms = 0;
    return true;
  }
}
