package org.tornadolinalg.ejml;

import java.util.Arrays;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.ShapeException;

/**
 * The largest difference between two arrays of one shape.
 *
 * @param index the flat index of the entry, or -1 if there are no entries
 */
record Difference(double absolute, int index) {
  /** Returns what errors are relative to: the largest finite entry, or 1 if that is 0. */
  static double scale(Values expected) {
    double largest = expected.largest();
    return largest == 0 ? 1 : largest;
  }

  static Difference between(Values expected, Values actual) {
    if (!Arrays.equals(expected.shape, actual.shape)) {
      throw new ShapeException("expected %s, but the result is %s".formatted(expected, actual));
    }
    double largest = 0;
    int index = -1;
    for (int k = 0; k < expected.size(); k++) {
      double distance = distance(expected, actual, k);
      if (index < 0 || distance > largest) {
        largest = distance;
        index = k;
      }
    }
    return new Difference(largest, index);
  }

  private static double distance(Values expected, Values actual, int k) {
    if (!expected.dtype.isFloating() && !actual.dtype.isFloating()) {
      long x = expected.integer(k);
      long y = actual.integer(k);
      return x == y ? 0 : Math.max(1, Math.abs((double) x - (double) y));
    }
    boolean single = actual.dtype.realType() == DType.F32;
    Complex x = expected.get(k);
    Complex y = actual.get(k);
    // Formulas for complex products differ in which part of a non-finite result becomes NaN.
    if (actual.dtype.isComplex() && !isFinite(x) && !isFinite(y)) {
      return 0;
    }
    return Values.magnitude(
        Complex.of(distance(x.real(), y.real(), single), distance(x.imag(), y.imag(), single)));
  }

  private static boolean isFinite(Complex x) {
    return Double.isFinite(x.real()) && Double.isFinite(x.imag());
  }

  /** NaN and infinity match in place; in single precision, infinity also matches what overflows. */
  private static double distance(double expected, double actual, boolean single) {
    if (Double.isFinite(expected) && Double.isFinite(actual)) {
      return Math.abs(expected - actual);
    }
    return Double.compare(single ? (float) expected : expected, actual) == 0
        ? 0
        : Double.POSITIVE_INFINITY;
  }
}
