package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.internal.kernel.lang.Complexes;
import org.tornadolinalg.internal.kernel.lang.Val;

/**
 * A plane rotation inside a kernel. It keeps 1 - cos: the cosine of a small angle rounds up to 1,
 * which over thousands of rotations would lengthen every column.
 */
record Rotation(Val versine, Val sine) {
  /**
   * Returns the one that makes x and y orthogonal, or one with a sine of 0 if they are so within
   * the tolerance. It is given xᴴx, yᴴy and xᴴy.
   */
  static Rotation between(Val first, Val second, Val product, Val tolerance) {
    Val size = product.abs();
    // A column far below the rounding errors of the rest counts as zero, or it would shrink for
    // ever.
    double negligible = Math.pow(product.dtype().epsilon() / 16, 2);
    Val needed =
        size.greaterThan(tolerance.times(first.sqrt()).times(second.sqrt()))
            .and(first.min(second).greaterThan(negligible));
    Val cotangent = second.minus(first).div(size.times(2));
    Val steepness = cotangent.abs().plus(Complexes.hypot(size.number(1), cotangent));
    Val tangent = cotangent.lessThan(0).select(size.number(-1), size.number(1)).div(steepness);
    Val cosine = size.number(1).div(tangent.abs2().plus(1).sqrt());
    return new Rotation(
        needed.select(cosine.times(tangent).abs2().div(cosine.plus(1)), size.number(0)),
        needed.select(product.div(size).times(cosine.times(tangent)), size.number(0)));
  }

  Val turns() {
    return sine.equalTo(0).not();
  }

  /** Returns what is added to an entry of x. */
  Val changeOfFirst(Val x, Val y) {
    return x.times(versine).plus(y.times(sine.conj())).negate();
  }

  /** Returns what is added to an entry of y. */
  Val changeOfSecond(Val x, Val y) {
    return x.times(sine).minus(y.times(versine));
  }

  Val first(Val x, Val y) {
    return x.plus(changeOfFirst(x, y));
  }

  Val second(Val x, Val y) {
    return y.plus(changeOfSecond(x, y));
  }

  /** Returns the one that does to rows of {@code XᴴX} what this does to columns of X. */
  Rotation conj() {
    return new Rotation(versine, sine.conj());
  }
}
