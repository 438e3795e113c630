package org.tornadolinalg.internal.jvm.spectral;

/**
 * The vectors of a solved {@link SecularEquation}, with their entries in any order. Each loop takes
 * the same place in all its arrays, since HotSpot then uses vectors by itself.
 *
 * @param d the poles, or their roots, in the order of the entries
 * @param numerators z, or for left vectors z times d
 * @param anchor for left vectors, the place of the entry that belongs to z's row; else -1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SecularVectors(SecularEquation equation, double[] d, double[] numerators, int anchor) {
  /** Writes a multiple of vector j, and returns the factor that makes it a unit vector. */
  double find(int j, double[] entries) {
    double origin = equation.origin(j);
    double offset = equation.offset(j);
    double factor = equation.factor();
    double added = equation.added(origin);
    for (int i = 0; i < entries.length; i++) {
      entries[i] = numerators[i] / (SecularEquation.gap(d[i], origin, factor, added) - offset);
    }
    if (anchor >= 0) {
      entries[anchor] = -1;
    }
    return 1 / Math.sqrt(dot(entries, entries));
  }

  static double dot(double[] x, double[] y) {
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i < x.length - 3; i += 4) {
      even += x[i] * y[i] + x[i + 2] * y[i + 2];
      odd += x[i + 1] * y[i + 1] + x[i + 3] * y[i + 3];
    }
    for (; i < x.length; i++) {
      even += x[i] * y[i];
    }
    return even + odd;
  }
}
