package org.tornadolinalg;

import java.util.OptionalDouble;

/**
 * Which singular values count as zero: those at or below {@code max(atol, rtol · largest)}.
 *
 * <p>By default {@code atol} is 0 and {@code rtol} is {@code eps · min(max(rows, cols), 256)}, with
 * the epsilon of the operand's type. Up to 256 rows and columns that is the cut-off of EJML's
 * {@code pinv}. Beyond, it stays put, so that more rows of data never cost a column.
 */
public final class Tolerance {
  /** The default cut-off. */
  public static final Tolerance DEFAULT = new Tolerance(0, OptionalDouble.empty());

  /** Long sums are taken in pieces, so their rounding errors stop growing with their length. */
  private static final int MOST_ROUNDINGS = 256;

  private final double atol;
  private final OptionalDouble rtol;

  private Tolerance(double atol, OptionalDouble rtol) {
    this.atol = atol;
    this.rtol = rtol;
  }

  /** Drops values at or below {@code rtol} times the largest. */
  public static Tolerance relative(double rtol) {
    return of(0, rtol);
  }

  /** Drops values at or below {@code atol}, and no others. */
  public static Tolerance absolute(double atol) {
    return of(atol, 0);
  }

  /**
   * Drops values at or below either bound.
   *
   * @throws InvalidArgumentException if one is negative or not finite
   */
  public static Tolerance of(double atol, double rtol) {
    return new Tolerance(checked("atol", atol), OptionalDouble.of(checked("rtol", rtol)));
  }

  private static double checked(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw new InvalidArgumentException(
          name + " must be finite and not negative, but is " + value);
    }
    return value;
  }

  /** Returns whether this is {@link #DEFAULT}. */
  public boolean isDefault() {
    return rtol.isEmpty();
  }

  /** Returns the absolute bound. */
  public double atol() {
    return atol;
  }

  /** Returns the relative bound for a matrix of the given type and shape. */
  public double rtol(DType dtype, int rows, int cols) {
    return rtol.orElse(dtype.epsilon() * Math.min(Math.max(rows, cols), MOST_ROUNDINGS));
  }

  @Override
  public String toString() {
    return isDefault() ? "default tolerance" : "atol " + atol + ", rtol " + rtol.orElseThrow();
  }
}
