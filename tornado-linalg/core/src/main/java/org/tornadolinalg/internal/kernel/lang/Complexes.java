package org.tornadolinalg.internal.kernel.lang;

/** Complex modulus and division that neither overflow nor underflow on the way. */
public final class Complexes {
  private Complexes() {}

  /** Returns √(x² + y²) of two real values; infinite if either is. */
  public static Val hypot(Val x, Val y) {
    Val a = x.abs();
    Val b = y.abs();
    Val large = a.max(b);
    Val ratio = a.min(b).div(large);
    Val length = large.equalTo(0).select(large, large.times(ratio.abs2().plus(1).sqrt()));
    Val infinity = large.number(Double.POSITIVE_INFINITY);
    return a.equalTo(infinity).or(b.equalTo(infinity)).select(infinity, length);
  }

  /** Smith's method: divide through by the divisor's larger part. */
  static Val quotient(Val dividend, Val divisor) {
    // Halving both keeps the sums below finite when a part is near the largest number.
    Val huge = dividend.magnitude().max(divisor.magnitude()).greaterThan(0x1p100);
    Val scale = huge.select(divisor.number(0.5), divisor.number(1));
    Val x = dividend.times(scale);
    Val y = divisor.times(scale);
    Val swap = y.real().abs().lessThan(y.imag().abs());
    Val large = swap.select(y.imag(), y.real());
    Val small = swap.select(y.real(), y.imag());
    Val first = swap.select(x.imag(), x.real());
    Val second = swap.select(x.real(), x.imag());
    Val ratio = small.equalTo(0).select(small, small.div(large));
    Val length = large.plus(small.times(ratio));
    Val imag = second.minus(first.times(ratio)).div(length);
    return Val.complex(
        first.plus(second.times(ratio)).div(length), swap.select(imag.negate(), imag));
  }
}
