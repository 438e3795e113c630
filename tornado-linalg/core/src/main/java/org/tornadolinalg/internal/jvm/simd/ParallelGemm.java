package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * Picks the method for {@code C = alpha·A·B + beta·C}, and shares it among the workers. Whatever
 * changes the order of additions is decided by the blocks alone, never by the number of threads.
 */
final class ParallelGemm {
  /** Up to this many multiply-adds, C is taken in whichever layout it has. */
  private static final int TINY = 16 * 16 * 16;

  /** A region with this many multiply-adds packs little beside what it computes. */
  private static final long LARGE_REGION = 1L << 29;

  private static final int LONG_INNER_DIMENSION = 1 << 14;
  private static final int LARGEST_SPLIT_RESULT = 1 << 16;
  private static final int INNER_PIECES = 16;

  private ParallelGemm() {}

  static void multiply(Team team, double alpha, Block a, Block b, double beta, Block c, Part part) {
    long results = (long) c.rows() * c.cols();
    int k = a.cols();
    if (k > LONG_INNER_DIMENSION && results <= LARGEST_SPLIT_RESULT) {
      splitInner(team, alpha, a, b, beta, c, part);
    } else if (c.cols() == 1) {
      Gemv.multiply(team, alpha, a, b, beta, c);
    } else if (c.rows() == 1) {
      Gemv.multiply(team, alpha, b.transposed(), a.transposed(), beta, c.transposed());
    } else if (!c.storedByRows() && results * k > TINY) {
      splitResult(
          team, alpha, b.transposed(), a.transposed(), beta, c.transposed(), part.transposed());
    } else {
      splitResult(team, alpha, a, b, beta, c, part);
    }
  }

  /** Returns the cost of a product in real multiply-adds, its memory traffic included. */
  static long work(Block a, Block c) {
    long m = c.rows();
    long n = c.cols();
    long k = a.cols();
    int parts = c.parts();
    return (m * n * k * parts + (m * n + m * k + k * n) * Team.COST_OF_A_NUMBER) * parts;
  }

  /** Gives each task a region of C. Tasks share nothing, so they meet only at the end. */
  private static void splitResult(
      Team team, double alpha, Block a, Block b, double beta, Block c, Part part) {
    int m = c.rows();
    int n = c.cols();
    long work = part == Part.ALL ? work(a, c) : work(a, c) / 2;
    int threads = team.threadsFor(work);
    PackedGemm product = new PackedGemm(alpha, a, b, beta, c, part);
    if (threads == 1) {
      product.multiply(team.own(), 0, m, 0, n);
      return;
    }
    int tasks = threads * Math.clamp(work / (LARGE_REGION * threads), 1, 4);
    int across = part == Part.ALL ? columnBands(m, n, tasks) : 1;
    int down = tasks / across;
    team.workers.share(
        tasks,
        (task, runner) ->
            product.multiply(
                team.workspace(runner),
                rowCut(part, m, down, task / across),
                rowCut(part, m, down, task / across + 1),
                Cuts.cut(n, across, task % across),
                Cuts.cut(n, across, task % across + 1)));
  }

  /** Returns the divisor of {@code tasks} that gives the squarest regions, which pack least. */
  private static int columnBands(long m, long n, int tasks) {
    int best = 1;
    for (int across = 2; across <= tasks; across++) {
      if (tasks % across == 0
          && m * across + n * (tasks / across) < m * best + n * (tasks / best)) {
        best = across;
      }
    }
    return best;
  }

  /** Returns where a band of rows starts, when all bands hold as much of the part. */
  private static int rowCut(Part part, int rows, int bands, int band) {
    return switch (part) {
      case ALL -> Cuts.cut(rows, bands, band);
      case LOWER -> (int) (rows * Math.sqrt((double) band / bands));
      case UPPER -> rows - rowCut(Part.LOWER, rows, bands, bands - band);
    };
  }

  /**
   * Cuts a long inner dimension into pieces and adds their products. That gives every thread work
   * when C is small, and as the pieces are cut again, rounding grows only with the logarithm of k.
   */
  private static void splitInner(
      Team team, double alpha, Block a, Block b, double beta, Block c, Part part) {
    int m = c.rows();
    int n = c.cols();
    int parts = c.parts();
    int size = m * n * parts;
    Numbers products = new Numbers(team.precision.single, INNER_PIECES * size);
    team.workers.share(
        INNER_PIECES,
        (piece, _) -> {
          int from = Cuts.cut(a.cols(), INNER_PIECES, piece);
          int depth = Cuts.cut(a.cols(), INNER_PIECES, piece + 1) - from;
          Block product =
              new Block(products.segment(), c.dtype(), piece * m * n, m, n, n, 1, false);
          multiply(team, 1, a.part(0, from, m, depth), b.part(from, 0, depth, n), 0, product, part);
        });
    Workspace workspace = team.own();
    for (int half = INNER_PIECES / 2; half > 0; half /= 2) {
      workspace
          .loops
          .update
          .fastest((long) half * size)
          .run(1, products, half * size, 1, products, 0, half * size);
    }
    for (int row = 0; row < m; row++) {
      int start = part.start(row, 0);
      workspace.update(
          alpha,
          products,
          (row * n + start) * parts,
          n * parts,
          beta,
          c,
          row,
          start,
          1,
          part.end(row, n) - start);
    }
  }
}
