package org.tornadolinalg.internal.jvm.spectral;

/** Matrix products as plain loops, for operands too small to repay packing. */
final class SmallProducts {
  private SmallProducts() {}

  /** Sets C, which is not conjugated, to {@code sign·A·B}, or adds that to it. */
  static void multiply(double sign, View a, View b, boolean accumulate, View c) {
    if (c.complex()) {
      multiplyComplex(sign, a, b, accumulate, c);
    } else {
      multiplyReal(sign, a, b, accumulate, c);
    }
  }

  private static void multiplyReal(double sign, View a, View b, boolean accumulate, View c) {
    for (int j = 0; j < c.cols(); j++) {
      for (int i = 0; i < c.rows(); i++) {
        int aAt = a.offset() + i * a.rowStride();
        int bAt = b.offset() + j * b.colStride();
        double sum = 0;
        for (int k = 0; k < a.cols(); k++) {
          sum += a.get(aAt) * b.get(bAt);
          aAt += a.colStride();
          bAt += b.rowStride();
        }
        int cAt = c.offset() + i * c.rowStride() + j * c.colStride();
        c.put(cAt, (accumulate ? c.get(cAt) : 0) + sign * sum);
      }
    }
  }

  private static void multiplyComplex(double sign, View a, View b, boolean accumulate, View c) {
    for (int j = 0; j < c.cols(); j++) {
      for (int i = 0; i < c.rows(); i++) {
        double real = 0;
        double imaginary = 0;
        for (int k = 0; k < a.cols(); k++) {
          real += a.real(i, k) * b.real(k, j) - a.imaginary(i, k) * b.imaginary(k, j);
          imaginary += a.real(i, k) * b.imaginary(k, j) + a.imaginary(i, k) * b.real(k, j);
        }
        if (accumulate) {
          c.set(i, j, c.real(i, j) + sign * real, c.imaginary(i, j) + sign * imaginary);
        } else {
          c.set(i, j, sign * real, sign * imaginary);
        }
      }
    }
  }
}
