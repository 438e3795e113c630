package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.Column;

/**
 * The vectors of two solved halves, side by side in a block diagonal matrix. It knows in which half
 * each column is zero, which saves up to half the work of a merge.
 */
final class SplitBasis implements Basis {
  private static final int UPPER = 1;
  private static final int LOWER = 2;
  private static final int[] GROUPS = {UPPER, UPPER | LOWER, LOWER};

  private final Block vectors;
  private final Block factor;
  private final Block panel;
  private final int split;
  private final int[] support;

  /**
   * Takes a square matrix whose first diagonal block has order {@code split}.
   *
   * @param factor a square workspace, as large as an equation can be
   * @param panel a workspace with as many columns
   */
  SplitBasis(Block vectors, int split, Block factor, Block panel) {
    this.factor = factor;
    this.panel = panel;
    this.vectors = vectors;
    this.split = split;
    this.support = new int[vectors.cols()];
    Arrays.fill(support, 0, split, UPPER);
    Arrays.fill(support, split, support.length, LOWER);
  }

  @Override
  public double[] boundary(double upperWeight, double lowerWeight) {
    double[] z = new double[vectors.cols()];
    for (int j = 0; j < z.length; j++) {
      z[j] =
          j < split
              ? upperWeight * vectors.real(split - 1, j)
              : lowerWeight * vectors.real(split, j);
    }
    return z;
  }

  @Override
  public void rotate(int x, int y, Rotation rotation) {
    for (int i = 0; i < vectors.rows(); i++) {
      double first = vectors.real(i, x);
      double second = vectors.real(i, y);
      vectors.set(i, x, rotation.cos() * first + rotation.sin() * second, 0);
      vectors.set(i, y, rotation.cos() * second - rotation.sin() * first, 0);
    }
    support[x] |= support[y];
    support[y] = support[x];
  }

  @Override
  public void update(Runner runner, Deflation deflation, SecularEquation equation, boolean left) {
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
    equation.fitWeights(runner);
    SecularVectors found = equation.vectors(places, left);
    runner.forRanges(size, (first, end) -> writeFactor(runner, found, first, end));

    int top = 0;
    while (top < vectors.rows()) {
      boolean upper = top < split;
      int height = Math.min(panel.rows(), (upper ? split : vectors.rows()) - top);
      int first = upper ? 0 : groupEnds[0];
      int depth = (upper ? groupEnds[1] : size) - first;
      Block strip = vectors.part(top, 0, height, vectors.cols());
      Block gathered = panel.part(0, 0, height, depth);
      for (int j = 0; j < depth; j++) {
        strip.copyColumn(grouped[first + j], gathered, j);
      }
      deflation.forEachMove((from, to) -> strip.copyColumn(from, strip, to));
      runner.multiply(gathered, factor.part(first, 0, depth, size), strip.part(0, 0, height, size));
      top += height;
    }
  }

  private void writeFactor(Runner runner, SecularVectors found, int first, int end) {
    double[] entries = new double[found.d().length];
    Block square = factor.part(0, 0, entries.length, entries.length);
    Column column = new Column(square);
    for (int j = first; j < end; j++) {
      column.numbers.setScaled(entries, found.find(j, entries));
      runner.primitives().columnProducts(square).store(column, 0, square.column(j));
    }
  }
}
