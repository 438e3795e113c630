package org.tornadolinalg.internal.ops.formula;

import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.kernel.tree.Op;

/** Powers of integers, of real numbers and of complex ones. */
final class Powers {
  private Powers() {}

  static Val pow(Builder k, Val base, Val exponent) {
    if (!exponent.dtype().isFloating()) {
      return base.isComplex() ? complexToInteger(k, base, exponent) : integer(k, base, exponent);
    }
    return base.isComplex() || exponent.isComplex()
        ? complex(base.cast(base.dtype().complexType()), exponent)
        : real(base, exponent);
  }

  /** C has 1 for 1^NaN and (±1)^∞, where Java has NaN. */
  private static Val real(Val base, Val exponent) {
    Val undefined = base.abs().equalTo(1).and(exponent.isFinite().not());
    return undefined.select(base.number(Double.NaN), base.apply(Op.POW, exponent));
  }

  private static Val complex(Val base, Val exponent) {
    Val power = ComplexFunctions.exp(ComplexFunctions.log(base).times(exponent));
    return exponent.equalTo(0).select(base.number(1), power);
  }

  /** A negative power is truncated: it is 0 unless the base is ±1. */
  private static Val integer(Builder k, Val base, Val exponent) {
    Val vanishes = exponent.lessThan(0).and(base.abs().equalTo(1).not());
    return vanishes.select(base.number(0), bySquaring(k, base, exponent));
  }

  private static Val complexToInteger(Builder k, Val base, Val exponent) {
    return bySquaring(k, exponent.lessThan(0).select(base.number(1).div(base), base), exponent);
  }

  /** Returns base^|exponent|. */
  private static Val bySquaring(Builder k, Val base, Val exponent) {
    Var result = k.variable(k.constant(base.dtype(), 1));
    Var square = k.variable(base);
    Var bits = k.variable(exponent.abs());
    k.loopWhile(
        k.integer(Long.SIZE),
        _ -> {
          Val factor = square.get();
          Val soFar = result.get();
          Val rest = bits.get();
          Val product = soFar.equalTo(1).select(factor, soFar.times(factor));
          result.set(rest.and(1).equalTo(1).select(product, soFar));
          square.set(factor.times(factor));
          bits.set(rest.shiftRightUnsigned(1));
          return bits.get().greaterThan(0);
        });
    return result.get();
  }
}
