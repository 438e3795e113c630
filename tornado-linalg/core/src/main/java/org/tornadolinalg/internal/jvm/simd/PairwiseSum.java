package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.FoldFourRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;

/** Sums a row over a binary tree that depends on its length alone. Above the leaves, in double. */
final class PairwiseSum {
  /** A leaf is four runs, which give each running sum this many terms. */
  private static final int TERMS = 32;

  private static final int LEAVES_PER_SPAN = 64;

  /** Leaves room for 2³¹ numbers of any size. */
  private static final double HEADROOM = 0x1p-34;

  private final Team team;
  private final int runNumbers;
  private final Numbers weights;

  PairwiseSum(Team team) {
    this.team = team;
    weights = new Numbers(team.precision.single, 0);
    runNumbers = TERMS * team.precision.foldFourRows.sums;
    weights.reserve(runNumbers).fill(0, runNumbers, 1);
  }

  void sum(Block row, Block target) {
    double[] sums = sumParts(row, 1);
    if (!Double.isFinite(sums[0]) || !Double.isFinite(sums[1])) {
      // A partial sum may have overflowed although the whole does not.
      double[] smaller = sumParts(row, HEADROOM);
      for (int part = 0; part < 2; part++) {
        sums[part] = Double.isFinite(sums[part]) ? sums[part] : smaller[part] / HEADROOM;
      }
    }
    Workspace workspace = team.workspace(0);
    Numbers result = workspace.result.reserve(2);
    result.set(0, sums[0]);
    result.set(1, row.conjugated() ? -sums[1] : sums[1]);
    workspace.store(target, 0, 0, 1, 1, result, 0, Blocks.parts(row));
  }

  /** Returns the sums of the real and of the imaginary parts, each number times a weight. */
  private double[] sumParts(Block row, double weight) {
    if (weights.get(0) != weight) {
      weights.fill(0, runNumbers, weight);
    }
    int parts = Blocks.parts(row);
    int span = LEAVES_PER_SPAN * 4 * runNumbers / parts;
    int spans = Math.ceilDiv(row.cols(), span);
    double[] totals = new double[2 * spans];
    team.forRanges(
        spans,
        (long) row.cols() * parts * Team.COST_OF_A_NUMBER,
        (from, to, workspace) -> {
          for (int i = from; i < to; i++) {
            double[] sums =
                sumSpan(workspace, row, i * span, Math.min(span, row.cols() - i * span));
            System.arraycopy(sums, 0, totals, 2 * i, 2);
          }
        });
    foldPairs(totals, spans);
    return parts == 1 ? new double[] {totals[0] + totals[1], 0} : totals;
  }

  /** Returns an array that starts with the sums of the numbers at even and at odd places. */
  private double[] sumSpan(Workspace workspace, Block row, int first, int count) {
    FoldFourRows.Form fold = workspace.loops.foldFourRows.fastest(count);
    int parts = Blocks.parts(row);
    int laneCount = workspace.loops.foldFourRows.sums;
    Block span = workspace.nativeRows(row, 0, first, 1, count);
    long start = Blocks.index(span, 0, 0);
    // The runs of a leaf come from the four quarters of the span, each an even number long.
    int quarter = count * parts / 8 * 2;
    int leaves = Math.ceilDiv(quarter, runNumbers);
    Numbers lanes = workspace.result.reserve(4 * laneCount);
    double[] sums = workspace.sums.reserve(2 * LEAVES_PER_SPAN + 2).doubles;
    for (int leaf = 0; leaf <= leaves; leaf++) {
      int at = leaf * runNumbers;
      lanes.fill(0, 4 * laneCount, 0);
      if (leaf < leaves) {
        fold.run(
            span.data(),
            start + at,
            quarter,
            weights,
            0,
            lanes,
            0,
            Math.min(runNumbers, quarter - at));
      } else {
        int rest = count * parts - 4 * quarter;
        lanes.read(span.data(), start + 4L * quarter, 0, rest);
        for (int n = 0; n < rest; n++) {
          lanes.set(n, lanes.get(n) * weights.get(0));
        }
      }
      sums[2 * leaf] = lanes.sum(0, 2, 2 * laneCount);
      sums[2 * leaf + 1] = lanes.sum(1, 2, 2 * laneCount);
    }
    foldPairs(sums, leaves + 1);
    return sums;
  }

  /** Leaves the sum of {@code count} pairs in the first. */
  private static void foldPairs(double[] pairs, int count) {
    for (int gap = 1; gap < count; gap *= 2) {
      for (int i = 0; i + gap < count; i += 2 * gap) {
        pairs[2 * i] += pairs[2 * (i + gap)];
        pairs[2 * i + 1] += pairs[2 * (i + gap) + 1];
      }
    }
  }
}
