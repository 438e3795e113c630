package org.tornadolinalg.internal.jvm.spectral;

/**
 * The eigenvalues alone of a symmetric tridiagonal matrix, by QR sweeps on the squares of its
 * off-diagonal (Pal, Walker and Kahan). With no square root, a step waits half as long for the
 * last.
 */
final class RootFreeQr {
  private RootFreeQr() {}

  /** Replaces d with the values, unsorted, and spoils e. Returns false at the cap on sweeps. */
  static boolean eigenvalues(double[] d, double[] e) {
    for (int i = 0; i < e.length; i++) {
      e[i] *= e[i];
    }
    int sweepsLeft = QrIteration.MAX_SWEEPS_PER_VALUE * d.length;
    int last = d.length - 1;
    while (last > 0) {
      int first = last;
      while (first > 0 && !splitAfter(d, e, first - 1)) {
        first--;
      }
      if (first == last) {
        Runner.checkInterrupt();
        last--;
      } else if (sweepsLeft-- == 0) {
        return false;
      } else {
        sweep(d, e, first, last);
      }
    }
    return true;
  }

  private static boolean splitAfter(double[] d, double[] squares, int i) {
    double negligible = QrIteration.negligibleBetween(d[i], d[i + 1]);
    if (squares[i] <= negligible * negligible) {
      squares[i] = 0;
      return true;
    }
    return false;
  }

  /** The cosines and sines are squares too. */
  private static void sweep(double[] d, double[] squares, int first, int last) {
    double shift = QrIteration.wilkinsonShift(d[last - 1], Math.sqrt(squares[last - 1]), d[last]);
    double gamma = d[first] - shift;
    double pivot = gamma * gamma;
    double cos = 1;
    double sin = 0;
    for (int i = first; i < last; i++) {
      double below = squares[i];
      double length = pivot + below;
      if (i > first) {
        squares[i - 1] = sin * length;
      }
      double limit = cos * below;
      double oldGamma = gamma;
      cos = pivot / length;
      sin = below / length;
      gamma = cos * (d[i + 1] - shift) - sin * oldGamma;
      d[i] = oldGamma + (d[i + 1] - gamma);
      pivot = cos > 0x1p-400 ? gamma * (gamma * (length / pivot)) : limit;
    }
    squares[last - 1] = sin * pivot;
    d[last] = shift + gamma;
  }
}
