package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.spi.Block;

/** Sums a row over a binary tree that depends on its length alone. Above the leaves, in double. */
final class PairwiseSum {
  /** A leaf gives each of its running sums 32 terms. */
  private static final int LEAF_BYTES = 32 * 4 * Routines.LANE_BYTES;

  private static final int LEAVES_PER_TASK = 32;

  private final Team team;
  private final int leafNumbers;
  private final Buffer ones;

  PairwiseSum(Team team) {
    this.team = team;
    ones = new Buffer(team.precision.single, 0);
    leafNumbers = LEAF_BYTES / ones.numberBytes();
    ones.reserve(leafNumbers).fill(0, leafNumbers, 1);
  }

  void sum(Block row, Block target) {
    int parts = Blocks.parts(row);
    int span = LEAVES_PER_TASK * leafNumbers / parts;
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
    Workspace workspace = team.workspace(0);
    Buffer result = workspace.result.reserve(2);
    result.set(0, parts == 1 ? totals[0] + totals[1] : totals[0]);
    result.set(1, totals[1]);
    workspace.store(target, 0, 0, 1, 1, result, 0, parts);
  }

  /** Returns an array that starts with the sums of the numbers at even and at odd places. */
  private double[] sumSpan(Workspace workspace, Block row, int first, int count) {
    Routines routines = workspace.routines();
    int parts = Blocks.parts(row);
    int leaf = leafNumbers / parts;
    int laneCount = Routines.LANE_BYTES / ones.numberBytes();
    Buffer line = workspace.lines.reserve(leafNumbers);
    Buffer lanes = workspace.result.reserve(laneCount);
    double[] sums = workspace.sums.reserve(2 * LEAVES_PER_TASK).doubles;
    int leaves = Math.ceilDiv(count, leaf);
    for (int i = 0; i < leaves; i++) {
      int width = Math.min(leaf, count - i * leaf) * parts;
      int padded = Blocks.roundUp(width, 4 * laneCount);
      workspace.load(row, 0, first + i * leaf, 1, width / parts, line, 0, width);
      line.fill(width, padded - width, 0);
      routines.foldProducts(line, 0, ones, 0, padded, lanes);
      sums[2 * i] = 0;
      sums[2 * i + 1] = 0;
      for (int lane = 0; lane < laneCount; lane++) {
        sums[2 * i + lane % 2] += lanes.get(lane);
      }
    }
    foldPairs(sums, leaves);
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
