package org.tornadolinalg.internal.jvm.spectral;

import org.tornadolinalg.internal.jvm.simd.Block;

/**
 * A small block on the diagonal of a basis, which starts as the identity. It is rotated in double,
 * with an array for each column, since HotSpot then uses vectors by itself.
 */
final class LeafBasis {
  private final int first;
  private final double[][] columns;

  LeafBasis(int first, int size) {
    this(first, new double[size][size]);
    for (int i = 0; i < size; i++) {
      columns[i][i] = 1;
    }
  }

  private LeafBasis(int first, double[][] columns) {
    this.first = first;
    this.columns = columns;
  }

  /** Returns only the first and the last row of such a block. */
  static LeafBasis edges(int first, int size) {
    double[][] columns = new double[size][2];
    columns[0][0] = 1;
    columns[size - 1][1] = 1;
    return new LeafBasis(first, columns);
  }

  /** Replaces columns x and y with {@code c·x + s·y} and {@code c·y − s·x}. */
  void rotate(int x, int y, double c, double s) {
    double[] xs = columns[x - first];
    double[] ys = columns[y - first];
    for (int i = 0; i < xs.length; i++) {
      double old = xs[i];
      double other = ys[i];
      xs[i] = c * old + s * other;
      ys[i] = c * other - s * old;
    }
  }

  void negate(int x) {
    double[] xs = columns[x - first];
    for (int i = 0; i < xs.length; i++) {
      xs[i] = -xs[i];
    }
  }

  void writeTo(double[][] edges) {
    for (int j = 0; j < columns.length; j++) {
      edges[0][first + j] = columns[j][0];
      edges[1][first + j] = columns[j][1];
    }
  }

  void writeTo(Block basis) {
    for (int j = 0; j < columns.length; j++) {
      for (int i = 0; i < columns.length; i++) {
        basis.set(first + i, first + j, columns[j][i], 0);
      }
    }
  }
}
