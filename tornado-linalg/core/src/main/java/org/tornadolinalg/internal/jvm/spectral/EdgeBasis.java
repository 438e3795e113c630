package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The first and the last row of the vectors, which is all that a merge needs to find values. That
 * makes its work quadratic.
 */
final class EdgeBasis implements Basis {
  private final double[][] all;
  private final int from;
  private final int split;
  private final double[] top;
  private final double[] bottom;

  /** Takes a range of two rows that all blocks share. */
  EdgeBasis(double[][] edges, int from, int middle, int to) {
    all = edges;
    this.from = from;
    split = middle - from;
    top = Arrays.copyOfRange(edges[0], from, to);
    bottom = Arrays.copyOfRange(edges[1], from, to);
    Arrays.fill(top, split, top.length, 0);
    Arrays.fill(bottom, 0, split, 0);
  }

  @Override
  public double[] boundary(double upperWeight, double lowerWeight) {
    double[] z = new double[top.length];
    Arrays.setAll(
        z, j -> j < split ? upperWeight * all[1][from + j] : lowerWeight * all[0][from + j]);
    return z;
  }

  @Override
  public void rotate(int x, int y, Rotation rotation) {
    for (double[] row : new double[][] {top, bottom}) {
      double first = row[x];
      row[x] = rotation.cos() * first + rotation.sin() * row[y];
      row[y] = rotation.cos() * row[y] - rotation.sin() * first;
    }
  }

  @Override
  public void update(Runner runner, Deflation deflation, SecularEquation equation, boolean left) {
    if (top.length == all[0].length) {
      return;
    }
    double[] keptTop = deflation.gather(top);
    double[] keptBottom = deflation.gather(bottom);
    deflation.forEachMove(
        (source, target) -> {
          top[target] = top[source];
          bottom[target] = bottom[source];
        });
    int size = keptTop.length;
    equation.fitWeights(runner);
    SecularVectors vectors = equation.vectors(IntStream.range(0, size).toArray(), left);
    runner.forRanges(
        size,
        (first, end) -> {
          double[] entries = new double[size];
          for (int j = first; j < end; j++) {
            double scale = vectors.find(j, entries);
            top[j] = scale * SecularVectors.dot(keptTop, entries);
            bottom[j] = scale * SecularVectors.dot(keptBottom, entries);
          }
        });
    System.arraycopy(top, 0, all[0], from, top.length);
    System.arraycopy(bottom, 0, all[1], from, top.length);
  }
}
