package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;

/**
 * The vectors of two solved halves, side by side in a block diagonal matrix. It knows in which half
 * each column is zero, which saves up to half the work of a merge.
 */
final class SplitBasis {
  private static final int UPPER = 1;
  private static final int LOWER = 2;
  private static final int[] GROUPS = {UPPER, UPPER | LOWER, LOWER};

  private final View vectors;
  private final int split;
  private final int[] support;

  /** Takes a square matrix whose first diagonal block has order {@code split}. */
  SplitBasis(View vectors, int split) {
    this.vectors = vectors;
    this.split = split;
    this.support = new int[vectors.cols()];
    Arrays.fill(support, 0, split, UPPER);
    Arrays.fill(support, split, support.length, LOWER);
  }

  /** Returns the rows on either side of the split, weighted and added. */
  double[] boundary(double upperWeight, double lowerWeight) {
    double[] z = new double[vectors.cols()];
    for (int j = 0; j < z.length; j++) {
      z[j] =
          j < split
              ? upperWeight * vectors.real(split - 1, j)
              : lowerWeight * vectors.real(split, j);
    }
    return z;
  }

  void rotate(int x, int y, Rotation rotation) {
    vectors.rotateColumns(x, y, rotation.cos(), rotation.sin());
    support[x] |= support[y];
    support[y] = support[x];
  }

  /**
   * Multiplies the columns that survived deflation by the equation's vectors. The products take the
   * first columns, and the deflated ones that were there move as {@code deflation} says.
   *
   * @param factor a square workspace of the equation's order
   * @param panel a workspace with as many columns
   */
  void update(
      Runner runner,
      Deflation deflation,
      SecularEquation equation,
      boolean left,
      View factor,
      View panel) {
    int[] kept = deflation.kept();
    int size = kept.length;
    int[] places = new int[size];
    int[] grouped = new int[size];
    int[] groupEnds = new int[GROUPS.length];
    int count = 0;
    for (int group = 0; group < GROUPS.length; group++) {
      for (int i = 0; i < size; i++) {
        if (support[kept[i]] == GROUPS[group]) {
          places[i] = count;
          grouped[count++] = kept[i];
        }
      }
      groupEnds[group] = count;
    }
    runner.forEach(size, j -> equation.writeVector(j, left, places, factor));

    int top = 0;
    while (top < vectors.rows()) {
      boolean upper = top < split;
      int height = Math.min(panel.rows(), (upper ? split : vectors.rows()) - top);
      int first = upper ? 0 : groupEnds[0];
      int depth = (upper ? groupEnds[1] : size) - first;
      View strip = vectors.block(top, 0, height, vectors.cols());
      View gathered = panel.block(0, 0, height, depth);
      for (int j = 0; j < depth; j++) {
        gathered.column(0, j).copyFrom(strip.column(0, grouped[first + j]));
      }
      deflation.forEachMove((from, to) -> strip.column(0, to).copyFrom(strip.column(0, from)));
      runner.multiply(
          gathered, factor.block(first, 0, depth, size), strip.block(0, 0, height, size));
      top += height;
    }
  }
}
