package org.tornadolinalg.internal.kernel.lang;

import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Op;

/** Java's conversions, made of the few that every device gets right. */
final class Casts {
  private Casts() {}

  static Val cast(Val x, DType type) {
    if (type == BOOL) {
      return x.equalTo(0).not();
    }
    if (type.isComplex()) {
      return Val.complex(x.real().cast(type.realType()), x.imag().cast(type.realType()));
    }
    if (x.isComplex()) {
      return x.real().cast(type);
    }
    return x.dtype().isFloating() && type.isInteger() ? saturating(x, type) : convert(x, type);
  }

  private static Val saturating(Val x, DType type) {
    long largest = type == I32 ? Integer.MAX_VALUE : Long.MAX_VALUE;
    Val fits = x.abs().lessThan(type == I32 ? 0x1p31 : 0x1p63);
    Val safe = fits.select(x, x.number(0));
    Val inside = type == I32 ? convert(safe, I32) : toLong(safe);
    Val above = new Val(x.tree, x.tree.constant(type, largest));
    Val below = new Val(x.tree, x.tree.constant(type, -largest - 1));
    Val outside = x.greaterThan(0).select(above, x.lessThan(0).select(below, inside));
    return fits.select(inside, outside);
  }

  /** TornadoVM's cast to long passes through an int, so the number is cut into three. */
  private static Val toLong(Val x) {
    Val rest = x.abs();
    Val total = Val.constant(x.tree, I64, 0);
    for (int shift = 42; shift >= 0; shift -= 21) {
      Val digits = rest.times(Math.scalb(1.0, -shift)).apply(Op.FLOOR);
      rest = rest.minus(digits.times(Math.scalb(1.0, shift)));
      total = total.plus(convert(convert(digits, I32), I64).shiftLeft(shift));
    }
    return x.lessThan(0).select(total.negate(), total);
  }

  private static Val convert(Val x, DType type) {
    return new Val(x.tree, x.tree.let(type, Op.CONVERT, x.re));
  }
}
