package org.tornadolinalg.internal.ops.formula;

import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.tree.Op;

/** The real functions that devices lack, made of those they have, accurate over the whole range. */
final class RealFunctions {
  /** Above this, x² + 1 rounds to x² in double. */
  private static final double LARGE = 0x1p28;

  private RealFunctions() {}

  static Val apply(Primitive function, Val x) {
    return switch (function) {
      case SQRT -> x.sqrt();
      case EXP -> x.apply(Op.EXP);
      case EXPM1 -> expm1(x);
      case LOG -> x.apply(Op.LOG);
      case LOG1P -> log1p(x);
      case SIN -> x.apply(Op.SIN);
      case COS -> x.apply(Op.COS);
      case TAN -> x.apply(Op.TAN);
      case ASIN -> x.apply(Op.ASIN);
      case ACOS -> x.apply(Op.ACOS);
      case ATAN -> x.apply(Op.ATAN);
      case SINH -> x.apply(Op.TANH).times(cosh(x));
      case COSH -> cosh(x);
      case TANH -> x.apply(Op.TANH);
      case ASINH -> asinh(x);
      case ACOSH -> acosh(x);
      case ATANH -> atanh(x);
      default -> throw new IllegalStateException(function + " is no function of one value");
    };
  }

  /** As {@link Math#min}: of two zeros, the negative one. */
  static Val min(Val x, Val y) {
    return x.dtype().isFloating()
        ? bothZero(x, y).select(isNegative(x).select(x, y), x.min(y))
        : x.min(y);
  }

  /** As {@link Math#max}: of two zeros, the positive one. */
  static Val max(Val x, Val y) {
    return x.dtype().isFloating() ? bothZero(x, y).select(x.plus(y), x.max(y)) : x.max(y);
  }

  private static Val bothZero(Val x, Val y) {
    return x.abs().plus(y.abs()).equalTo(0);
  }

  /** Returns whether the sign is set, of a zero too. */
  static Val isNegative(Val x) {
    return x.plus(x.number(1).div(x)).lessThan(0);
  }

  /** Gives a value that is not negative the sign of another. */
  static Val withSignOf(Val magnitude, Val sign) {
    return isNegative(sign).select(magnitude.negate(), magnitude);
  }

  static Val isInfinite(Val x) {
    return x.abs().equalTo(Double.POSITIVE_INFINITY);
  }

  /** The quotient cancels the error with which 1 + x was rounded. */
  static Val log1p(Val x) {
    Val sum = x.plus(1);
    Val corrected = sum.apply(Op.LOG).times(x.div(sum.minus(1)));
    return sum.equalTo(1).or(x.equalTo(Double.POSITIVE_INFINITY)).select(x, corrected);
  }

  /** Near 0, eˣ − 1 = tanh(x/2)·(eˣ + 1), which has no cancellation. */
  static Val expm1(Val x) {
    Val power = x.apply(Op.EXP);
    Val near = x.times(0.5).apply(Op.TANH).times(power.plus(1));
    Val size = x.abs();
    return size.lessThan(0x1p-60).select(x, size.lessThan(1).select(near, power.minus(1)));
  }

  /** eˣ overflows a little before cosh does; there, its root is used twice. */
  static Val cosh(Val x) {
    Val power = x.abs().apply(Op.EXP);
    Val root = x.abs().times(0.5).apply(Op.EXP);
    Val plain = power.times(0.5).plus(x.number(0.5).div(power));
    return isInfinite(power).select(root.times(0.5).times(root), plain);
  }

  static Val asinh(Val x) {
    Val size = x.abs();
    Val square = size.abs2();
    return withSignOf(logOfOnePlus(size.plus(square.div(square.plus(1).sqrt().plus(1))), size), x);
  }

  private static Val acosh(Val x) {
    Val above = x.minus(1);
    return logOfOnePlus(above.plus(above.sqrt().times(x.plus(1).sqrt())), x);
  }

  /** Returns log(1 + excess), where for a large x the excess is 2x and may have overflowed. */
  private static Val logOfOnePlus(Val excess, Val x) {
    Val large = x.greaterThan(LARGE);
    return log1p(large.select(x.minus(1), excess))
        .plus(large.select(x.number(Math.log(2)), x.number(0)));
  }

  private static Val atanh(Val x) {
    Val size = x.abs();
    return withSignOf(log1p(size.times(2).div(x.number(1).minus(size))).times(0.5), x);
  }
}
