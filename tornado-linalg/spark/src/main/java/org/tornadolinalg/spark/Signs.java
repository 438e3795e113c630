package org.tornadolinalg.spark;

import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;

/** Settles the signs that a factorisation leaves open, which would vary with the partitions. */
final class Signs {
  /** Entries this close count as equal, so that rounding does not choose between them. */
  private static final double TIE = 1 + 1e-6;

  private Signs() {}

  /** Returns the signs of each column's largest entry; of equal ones, the first. */
  static Diagonal ofColumns(DeviceMatrix vectors) {
    Table entries = Table.of(vectors);
    double[] signs = new double[entries.cols()];
    for (int j = 0; j < signs.length; j++) {
      double largest = 0;
      for (int i = 0; i < entries.rows(); i++) {
        if (Math.abs(entries.get(i, j)) > TIE * Math.abs(largest)) {
          largest = entries.get(i, j);
        }
      }
      signs[j] = largest < 0 ? -1 : 1;
    }
    return vectors.device().vector(signs).asDiagonal();
  }

  /** Negates each row of R whose pivot is negative. */
  static void makePivotsPositive(Table r) {
    for (int i = 0; i < r.rows(); i++) {
      if (r.get(i, i) < 0) {
        for (int j = i; j < r.cols(); j++) {
          r.set(i, j, -r.get(i, j));
        }
      }
    }
  }
}
