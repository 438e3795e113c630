package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.AddFourRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;

/** Adds up the contiguous rows of a matrix: a few at a time, and those sums with compensation. */
final class ColumnSums {
  private static final int BAND_NUMBERS = 2048;

  private ColumnSums() {}

  /** Sets a column of totals. */
  static void sum(Team team, Block a, Block totals) {
    long work = (long) a.rows() * a.cols() * a.parts() * Team.COST_OF_A_NUMBER;
    int least = Math.ceilDiv(a.cols() * a.parts(), BAND_NUMBERS);
    int bands = Math.min(a.cols(), Cuts.roundUp(least, team.threadsFor(work)));
    team.forEach(
        bands,
        work,
        (i, workspace) -> {
          int first = Cuts.cut(a.cols(), bands, i);
          int cols = Cuts.cut(a.cols(), bands, i + 1) - first;
          sumBand(workspace, a.part(0, first, a.rows(), cols), totals.part(first, 0, cols, 1));
        });
  }

  private static void sumBand(Workspace workspace, Block a, Block totals) {
    double[] sums = weightedSums(workspace, a, 1);
    double[] smaller = null;
    for (int j = 0; j < sums.length; j++) {
      if (!Double.isFinite(sums[j])) {
        // A partial sum may have overflowed although the whole does not.
        smaller = smaller == null ? weightedSums(workspace, a, RowReduction.HEADROOM) : smaller;
        sums[j] = smaller[j] / RowReduction.HEADROOM;
      }
    }
    for (int j = 0; j < a.cols(); j++) {
      double imaginary = a.parts() == 2 ? sums[2 * j + 1] : 0;
      totals.set(j, 0, sums[j * a.parts()], a.conjugate() ? -imaginary : imaginary);
    }
  }

  private static double[] weightedSums(Workspace workspace, Block a, double weight) {
    int width = a.cols() * a.parts();
    int atOnce = workspace.loops.plainTerms;
    double[] sums = new double[width];
    double[] errors = new double[width];
    Numbers weights = workspace.right.reserve(1);
    weights.set(0, weight);
    Numbers partial = workspace.result.reserve(width);
    for (int top = 0; top < a.rows(); top += atOnce) {
      int bottom = Math.min(a.rows(), top + atOnce);
      AddFourRows.Form add = workspace.loops.addFourRows.fastest((long) (bottom - top) * width);
      partial.fill(0, width, 0);
      int row = top + (bottom - top & -4);
      add.run(
          weights,
          0,
          0,
          a.data(),
          a.index(top, 0),
          (long) a.rowStride() * a.parts(),
          partial,
          0,
          width,
          (row - top) / 4);
      for (; row < bottom; row++) {
        workspace.lines.reserve(width).read(a.data(), a.index(row, 0), 0, width);
        workspace.loops.update.fastest(width).run(weight, workspace.lines, 0, 1, partial, 0, width);
      }
      for (int j = 0; j < width; j++) {
        double sum = sums[j] + partial.get(j);
        errors[j] += TwoSum.error(sums[j], partial.get(j), sum);
        sums[j] = sum;
      }
    }
    for (int j = 0; j < width; j++) {
      sums[j] += Double.isFinite(errors[j]) ? errors[j] : 0;
    }
    return sums;
  }
}
