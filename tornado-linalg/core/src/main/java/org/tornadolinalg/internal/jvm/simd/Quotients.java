package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/** Complex division by real loops. */
final class Quotients {
  private Quotients() {}

  /**
   * Smith's division, which squares nothing; the scale keeps its two sums from overflowing, and a
   * tiny divisor from losing digits. Uses as many numbers at {@code spare}.
   */
  static void divideByComplex(
      Precision loops, Numbers x, int at, int spare, int width, double re, double im) {
    double larger = Math.max(Math.abs(re), Math.abs(im));
    double scale = larger >= 0.5 ? 0.5 : larger < 0x1p-64 ? 0x1p60 : 1;
    double p = scale * (Math.abs(re) == larger ? Math.signum(re) : re / larger);
    double q = scale * (Math.abs(im) == larger ? Math.signum(im) : im / larger);
    // x / (re + i·im) = x·(p - i·q) / ((re + i·im)·(p - i·q)), whose divisor is real.
    x.timesI(at, spare, width);
    loops.update.fastest(width).run(-q, x, spare, p, x, at, width);
    loops.divide.fastest(4L * width).run(x, at, width, re * p + im * q);
  }
}
