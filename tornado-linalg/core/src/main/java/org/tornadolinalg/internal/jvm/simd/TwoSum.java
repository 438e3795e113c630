package org.tornadolinalg.internal.jvm.simd;

/** What rounding takes from a sum. */
final class TwoSum {
  private TwoSum() {}

  /** Returns {@code a + b - sum} exactly, given their rounded sum; NaN if that is not finite. */
  static double error(double a, double b, double sum) {
    double fromB = sum - a;
    return (a - (sum - fromB)) + (b - fromB);
  }
}
