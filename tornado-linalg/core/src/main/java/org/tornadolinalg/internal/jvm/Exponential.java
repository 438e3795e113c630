package org.tornadolinalg.internal.jvm;

import static org.tornadolinalg.internal.jvm.loops.Fma.madd;

/**
 * The exponential in kernels. Unlike {@link Math#exp} it is inlined, so that the work on
 * neighbouring entries overlaps. It is {@code 2^(n/128)} from a table, times a short series.
 */
final class Exponential {
  private static final int BITS = 7;
  private static final int STEPS = 1 << BITS;

  /** Takes {@code n/128} to the exponent of a double. */
  private static final int SHIFT = 52 - BITS;

  /** The logarithm of 2 in two parts, of which the first times any n is exact. */
  private static final double LOG_HIGH = 0x1.62e42ffp-1;

  private static final double LOG_LOW = -0x1.718432a1b0e26p-35;

  /** Added to a number, this rounds it to a whole one, which then is the low bits of the sum. */
  private static final double ROUNDER = 0x1.8p52;

  /**
   * The bits of each power {@code 2^(j/128)}, less j where n will be added, and then those of the
   * share that rounding took from it.
   */
  private static final long[] POWERS = powers();

  private Exponential() {}

  /** Is within 0.52 ulp of the truth. */
  static double exp(double x) {
    if (!(Math.abs(x) < 700)) {
      return Math.exp(x);
    }
    double shifted = madd(x, STEPS / (LOG_HIGH + LOG_LOW), ROUNDER);
    long n = Double.doubleToRawLongBits(shifted);
    double whole = shifted - ROUNDER;
    double r = madd(whole, -LOG_LOW / STEPS, madd(whole, -LOG_HIGH / STEPS, x));
    double square = r * r;
    double higher = madd(square, madd(r, 1.0 / 120, 1.0 / 24), madd(r, 1.0 / 6, 0.5));
    int at = 2 * ((int) n & (STEPS - 1));
    double power = Double.longBitsToDouble(POWERS[at] + (n << SHIFT));
    return madd(power, madd(square, higher, r + Double.longBitsToDouble(POWERS[at + 1])), power);
  }

  /** Squaring a rounded power seven times, in two parts, shows how far it is from the true one. */
  private static long[] powers() {
    long[] powers = new long[2 * STEPS];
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
      powers[2 * j] = Double.doubleToRawLongBits(power) - ((long) j << SHIFT);
      powers[2 * j + 1] = Double.doubleToRawLongBits(((wanted - high) - low) / wanted / STEPS);
    }
    return powers;
  }
}
