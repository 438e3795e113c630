package org.tornadolinalg.internal.jvm;

/**
 * The exponential in kernels. Unlike {@link Math#exp} it is inlined, so that the work on
 * neighbouring entries overlaps. It is {@code 2^(n/128)} from a table, times a short series.
 */
final class Exponential {
  private static final int BITS = 7;
  private static final int STEPS = 1 << BITS;

  /** The logarithm of 2 in two parts, of which the first times any n is exact. */
  private static final double LOG_HIGH = 0x1.62e42ffp-1;

  private static final double LOG_LOW = -0x1.718432a1b0e26p-35;

  /** Added to a number, this rounds it to a whole one, which then is the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  /** The powers {@code 2^(j/128)}, each followed by what rounding took from it. */
  private static final double[] POWERS = powers();

  private Exponential() {}

  /** Is within 0.52 ulp of the truth. */
  static double exp(double x) {
    if (!(Math.abs(x) < 700)) {
      return Math.exp(x);
    }
    double shifted = x * (STEPS / (LOG_HIGH + LOG_LOW)) + ROUNDER;
    int n = (int) Double.doubleToRawLongBits(shifted);
    double whole = shifted - ROUNDER;
    double r = (x - whole * (LOG_HIGH / STEPS)) - whole * (LOG_LOW / STEPS);
    double square = r * r;
    double series = r + square * ((0.5 + r * (1.0 / 6)) + square * (1.0 / 24 + r * (1.0 / 120)));
    int at = 2 * (n & (STEPS - 1));
    double scale = Double.longBitsToDouble((long) ((n >> BITS) + Double.MAX_EXPONENT) << 52);
    return (POWERS[at] + (POWERS[at + 1] + POWERS[at] * series)) * scale;
  }

  /** Squaring a rounded power seven times, in two parts, shows how far it is from the true one. */
  private static double[] powers() {
    double[] powers = new double[2 * STEPS];
    for (int j = 0; j < STEPS; j++) {
      double power = StrictMath.pow(2, (double) j / STEPS);
      double high = power;
      double low = 0;
      for (int step = 0; step < BITS; step++) {
        double square = high * high;
        low = Math.fma(high, high, -square) + 2 * high * low;
        high = square;
      }
      double wanted = Math.scalb(1.0, j);
      powers[2 * j] = power;
      powers[2 * j + 1] = power * ((wanted - high) - low) / wanted / STEPS;
    }
    return powers;
  }
}
