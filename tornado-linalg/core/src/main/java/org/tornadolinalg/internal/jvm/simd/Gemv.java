package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.FoldFourRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/**
 * A matrix times a vector. The matrix is read once, in the order in which it is stored. Short
 * partial sums are gathered in double, so long ones do not drift.
 */
final class Gemv {
  /** The numbers of the matrix that are copied at a time, if it cannot be read in place. */
  private static final int LINE_NUMBERS = 2048;

  /** The numbers of the result that are computed together. */
  private static final int BAND_NUMBERS = 2048;

  /** The products that one running sum takes before it is gathered. */
  private static final int TERMS = 256;

  /** A line of fewer numbers is too short for vectors, so the other direction is taken. */
  private static final int SHORTEST_LINE = 16;

  /** Threads that shared a line in shorter pieces would each fetch most of it. */
  private static final int SHORTEST_PIECE = 64;

  private Gemv() {}

  /** Sets {@code y = alpha·A·x + beta·y}, for columns x and y. */
  static void multiply(Team team, double alpha, Block a, Block x, double beta, Block y) {
    int parts = a.parts();
    boolean byRows =
        a.cols() * (long) parts >= SHORTEST_LINE
            && (a.storedByRows() || a.rows() * (long) parts < SHORTEST_LINE);
    // conj(A)·x = conj(A·conj(x)) spares a pass over A.
    boolean conjugate = a.conjugate() && parts == 2;
    Block matrix = (byRows ? a : a.transposed()).conjugatedIf(conjugate);
    Block vector = x.transposed().conjugatedIf(conjugate != byRows);
    Block target = y.transposed();
    int band = BAND_NUMBERS / parts;
    long work = (long) a.rows() * a.cols() * parts * Team.COST_OF_A_NUMBER;
    int threads = team.threadsFor(work);
    int most = byRows ? a.rows() : Math.ceilDiv(a.rows(), SHORTEST_PIECE / parts);
    int bands = Math.min(most, Cuts.roundUp(Math.ceilDiv(a.rows(), band), threads));
    team.forEach(
        bands,
        work,
        (i, workspace) -> {
          int first = Cuts.cut(a.rows(), bands, i);
          int count = Cuts.cut(a.rows(), bands, i + 1) - first;
          int width = count * parts;
          workspace.sums.reserve(width).fill(0, width, 0);
          if (byRows) {
            sumDotProducts(workspace, matrix, vector, first, count);
          } else {
            sumScaledLines(workspace, matrix, vector, first, count);
          }
          Numbers result = workspace.result.reserve(width);
          for (int j = 0; j < width; j++) {
            result.set(j, workspace.sums.doubles[j]);
          }
          if (conjugate) {
            result.conjugate(0, width);
          }
          workspace.update(alpha, result, 0, width, beta, target, 0, first, 1, count);
        });
  }

  /** Takes conj(x). The two parts of a complex a·x are real dot products with it and i times it. */
  private static void sumDotProducts(
      Workspace workspace, Block a, Block conjugateX, int first, int count) {
    int parts = a.parts();
    FoldFourRows.Form fold =
        workspace.loops.foldFourRows.fastest((long) count * a.cols() * parts * parts);
    int laneCount = workspace.loops.line;
    int longest = TERMS * laneCount / parts;
    Numbers x = workspace.right.reserve(longest * parts * parts);
    int mostRows = Math.max(4, LINE_NUMBERS / (a.cols() * parts) & -4);
    Numbers lanes = workspace.result.reserve(mostRows * laneCount);
    double[] sums = workspace.sums.doubles;
    for (int piece = 0; piece < Math.ceilDiv(a.cols(), longest); piece++) {
      int col = piece * longest;
      int cols = Math.min(longest, a.cols() - col);
      int width = cols * parts;
      workspace.load(conjugateX, 0, col, 1, cols, x, 0, width);
      if (parts == 2) {
        x.timesI(0, width, width);
      }
      for (int row = 0; row < count; ) {
        // The last few rows go singly, each standing in for four.
        int rows = Math.max(1, Math.min(mostRows, count - row & -4));
        int groups = Math.ceilDiv(rows, 4);
        workspace.fetch(a, first + row, rows);
        Block lines = workspace.nativeRows(a, first + row, col, rows, cols);
        long pitch = rows == 1 ? 0 : (long) lines.rowStride() * parts;
        for (int part = 0; part < parts; part++) {
          lanes.fill(0, 4 * groups * laneCount, 0);
          fold.run(
              lines.data(), lines.index(0, 0), pitch, x, part * width, lanes, 0, width, groups);
          for (int i = 0; i < rows; i++) {
            sums[(row + i) * parts + part] += lanes.sumOfLine(i * laneCount);
          }
        }
        row += rows;
      }
    }
  }

  /** Takes Aᵀ. Its complex rows are scaled by the real and by the imaginary parts of x apart. */
  private static void sumScaledLines(
      Workspace workspace, Block transposed, Block x, int first, int count) {
    Precision loops = workspace.loops;
    int parts = x.parts();
    int width = count * parts;
    int group = Math.max(4, LINE_NUMBERS / width & -4);
    Numbers lines = workspace.lines.reserve(group * width);
    Numbers weights = workspace.right.reserve(TERMS * parts);
    Numbers partial = workspace.result.reserve(width * parts);
    double[] sums = workspace.sums.doubles;
    for (int piece = 0; piece < Math.ceilDiv(x.cols(), TERMS); piece++) {
      int inner = piece * TERMS;
      int terms = Math.min(TERMS, x.cols() - inner);
      workspace.load(x, 0, inner, 1, terms, weights, 0, terms * parts);
      partial.fill(0, width * parts, 0);
      int inPlace = transposed.hasNativeRows() ? terms & -4 : 0;
      for (int t = 0; t < inPlace; t += group) {
        int groups = Math.min(group, inPlace - t) / 4;
        long at = transposed.index(inner + t, first);
        workspace.fetch(transposed, inner + t, 4 * groups);
        for (int part = 0; part < parts; part++) {
          loops
              .addFourRows
              .fastest(4L * groups * width)
              .run(
                  weights,
                  t * parts + part,
                  parts,
                  transposed.data(),
                  at,
                  (long) transposed.rowStride() * parts,
                  partial,
                  part * width,
                  width,
                  groups);
        }
      }
      for (int t = inPlace; t < terms; t += group) {
        int rows = Math.min(group, terms - t);
        workspace.load(transposed, inner + t, first, rows, count, lines, 0, width);
        for (int part = 0; part < parts; part++) {
          loops
              .addRows
              .fastest((long) rows * width)
              .run(
                  rows,
                  1,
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
        loops.update.fastest(width).run(1, partial, width, 1, partial, 0, width);
      }
      for (int j = 0; j < width; j++) {
        sums[j] += partial.get(j);
      }
    }
  }
}
