package org.tornadolinalg.ejml;

import java.util.Locale;
import org.tornadolinalg.DType;

/**
 * How far rounding may move an entry of a result, and why.
 *
 * @param absolute the largest difference that counts as agreement
 * @param excusable the largest that rounding can explain, which is more if the ceiling applies
 */
record Bound(double absolute, double excusable, String reason) {
  static final Bound EXACT = new Bound(0, "the result is exact");

  /** Conditioning never excuses more than this relative error, or any answer would agree. */
  static final double CEILING = 0.1;

  Bound(double absolute, String reason) {
    this(absolute, absolute, reason);
  }

  /** Returns this bound, or {@link #CEILING} of {@code scale} if that is less. */
  Bound capped(double scale) {
    return absolute <= CEILING * scale
        ? this
        : new Bound(CEILING * scale, absolute, reason + ", capped: there may be no correct digit");
  }

  /** For an error of so many roundings of numbers as large as {@code magnitude}. */
  static Bound roundings(DType dtype, double count, double magnitude, String ofWhat) {
    if (!dtype.isFloating()) {
      return EXACT;
    }
    double underflow = dtype.realType() == DType.F32 ? Float.MIN_VALUE : Double.MIN_VALUE;
    return new Bound(
        count * (dtype.epsilon() * magnitude + underflow),
        String.format(Locale.ROOT, "%.0f·eps(%s) of %s", count, dtype.realType(), ofWhat));
  }

  /**
   * The roundings allowed to a backward stable algorithm of order n; errors add up as a random
   * walk.
   */
  static double stable(int n) {
    return Math.ceil(16 * Math.sqrt(Math.max(n, 1)));
  }

  /** For a backward stable algorithm of order n, on a problem with this condition number. */
  static Bound conditioned(DType dtype, int n, double condition, Values result) {
    String cause =
        String.format(Locale.ROOT, "%.0f·eps(%s)", stable(n), dtype.floatingType().realType());
    return magnified(stable(n) * dtype.epsilon(), cause, condition, result);
  }

  /** For an iteration that stops at a relative residual. */
  static Bound iterated(DType dtype, int n, double residual, double condition, Values result) {
    String cause = String.format(Locale.ROOT, "residual %.2g", residual);
    return magnified(residual + stable(n) * dtype.epsilon(), cause, condition, result);
  }

  private static Bound magnified(double error, String cause, double condition, Values result) {
    double relative = error * Math.max(condition, 1);
    String reason =
        String.format(Locale.ROOT, "%s × condition number %.3g", cause, Math.max(condition, 1));
    double scale = Difference.scale(result);
    return new Bound(relative * scale, reason).capped(scale);
  }
}
