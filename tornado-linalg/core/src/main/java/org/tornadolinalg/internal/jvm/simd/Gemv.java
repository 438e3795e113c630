package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.spi.Block;

/**
 * A matrix times a vector. The matrix passes once through the first-level cache, in the order in
 * which it is stored. Short partial sums are gathered in double, so long ones do not drift.
 */
final class Gemv {
  /** The numbers of the matrix that are in the cache at a time. */
  private static final int LINE_NUMBERS = 2048;

  /** The numbers of the result that are computed together. */
  private static final int BAND_NUMBERS = 1024;

  /** The products that one running sum takes before it is gathered. */
  private static final int TERMS = 256;

  /** A line of fewer numbers is too short for vectors, so the other direction is taken. */
  private static final int SHORTEST_LINE = 16;

  private Gemv() {}

  /** Sets {@code y = alpha·A·x + beta·y}, for columns x and y. */
  static void multiply(Team team, double alpha, Block a, Block x, double beta, Block y) {
    int parts = Blocks.parts(a);
    boolean byRows =
        a.cols() * (long) parts >= SHORTEST_LINE
            && (Blocks.storedByRows(a) || a.rows() * (long) parts < SHORTEST_LINE);
    // conj(A)·x = conj(A·conj(x)) spares a pass over A.
    boolean conjugate = a.conjugated() && parts == 2;
    Block matrix = Blocks.conjugatedIf(conjugate, byRows ? a : Blocks.transposed(a));
    Block vector = Blocks.conjugatedIf(conjugate != byRows, Blocks.transposed(x));
    Block target = Blocks.transposed(y);
    int band = BAND_NUMBERS / parts;
    int threads = team.threadsFor((long) a.rows() * a.cols() * parts * Team.COST_OF_A_NUMBER);
    int bands = Math.min(a.rows(), Blocks.roundUp(Math.ceilDiv(a.rows(), band), threads));
    team.forRanges(
        bands,
        (long) a.rows() * a.cols() * parts * Team.COST_OF_A_NUMBER,
        (from, to, workspace) -> {
          for (int i = from; i < to; i++) {
            int first = Blocks.cut(a.rows(), bands, i);
            int count = Blocks.cut(a.rows(), bands, i + 1) - first;
            int width = count * parts;
            workspace.sums.reserve(width).fill(0, width, 0);
            if (byRows) {
              sumDotProducts(workspace, matrix, vector, first, count);
            } else {
              sumScaledLines(workspace, matrix, vector, first, count);
            }
            Buffer result = workspace.result.reserve(width);
            for (int j = 0; j < width; j++) {
              result.set(j, workspace.sums.doubles[j]);
            }
            if (conjugate) {
              result.conjugate(0, width);
            }
            workspace.update(alpha, result, 0, width, beta, target, 0, first, 1, count);
          }
        });
  }

  /** Takes conj(x). The two parts of a complex a·x are real dot products with it and i times it. */
  private static void sumDotProducts(
      Workspace workspace, Block a, Block conjugateX, int first, int count) {
    Routines routines = workspace.routines();
    int parts = Blocks.parts(a);
    int longest = LINE_NUMBERS / 2 / parts;
    Buffer lines = workspace.lines.reserve(LINE_NUMBERS);
    Buffer x = workspace.right.reserve(LINE_NUMBERS);
    Buffer lanes = workspace.result.reserve(Routines.LANE_BYTES);
    double[] sums = workspace.sums.doubles;
    for (int col = 0, cols; col < a.cols(); col += cols) {
      cols = Math.min(longest, a.cols() - col);
      int width = cols * parts;
      workspace.load(conjugateX, 0, col, 1, cols, x, 0, width);
      if (parts == 2) {
        x.timesI(0, width, width);
      }
      int group = LINE_NUMBERS / width;
      for (int row = 0; row < count; row += group) {
        int rows = Math.min(group, count - row);
        workspace.load(a, first + row, col, rows, cols, lines, 0, width);
        for (int i = 0; i < rows; i++) {
          for (int part = 0; part < parts; part++) {
            sums[(row + i) * parts + part] +=
                dot(routines, lines, i * width, x, part * width, width, lanes);
          }
        }
      }
    }
  }

  private static double dot(
      Routines routines, Buffer x, int xAt, Buffer y, int yAt, int count, Buffer lanes) {
    int laneCount = Routines.LANE_BYTES / x.numberBytes();
    int whole = count & -(4 * laneCount);
    routines.foldProducts(x, xAt, y, yAt, whole, lanes);
    double sum = 0;
    for (int i = 0; i < laneCount; i++) {
      sum += lanes.get(i);
    }
    for (int i = whole; i < count; i++) {
      sum += x.get(xAt + i) * y.get(yAt + i);
    }
    return sum;
  }

  /** Takes Aᵀ. Its complex rows are scaled by the real and by the imaginary parts of x apart. */
  private static void sumScaledLines(
      Workspace workspace, Block transposed, Block x, int first, int count) {
    Routines routines = workspace.routines();
    int parts = Blocks.parts(x);
    int width = count * parts;
    int group = Math.max(4, LINE_NUMBERS / width);
    Buffer lines = workspace.lines.reserve(group * width);
    Buffer weights = workspace.right.reserve(TERMS * parts);
    Buffer partial = workspace.result.reserve(width * parts);
    double[] sums = workspace.sums.doubles;
    for (int inner = 0, terms; inner < x.cols(); inner += terms) {
      terms = Math.min(TERMS, x.cols() - inner);
      workspace.load(x, 0, inner, 1, terms, weights, 0, terms * parts);
      partial.fill(0, width * parts, 0);
      for (int t = 0; t < terms; t += group) {
        int rows = Math.min(group, terms - t);
        workspace.load(transposed, inner + t, first, rows, count, lines, 0, width);
        for (int part = 0; part < parts; part++) {
          routines.addRows(
              rows,
              weights,
              t * parts + part,
              parts,
              lines,
              0,
              width,
              partial,
              part * width,
              width);
        }
      }
      if (parts == 2) {
        partial.timesI(width, width, width);
        routines.update(1, partial, width, 1, partial, 0, width);
      }
      for (int j = 0; j < width; j++) {
        sums[j] += partial.get(j);
      }
    }
  }
}
