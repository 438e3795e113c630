package org.tornadolinalg.internal.ops.reduce;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Val;

/** What an entry contributes to a sum or an extreme. */
enum Contribution {
  VALUE,
  MODULUS,
  /** The squared modulus. */
  SQUARE,
  /** The larger modulus of the two parts, which cannot overflow. */
  MAGNITUDE,
  /** 1 where the entry is not zero. */
  NONZERO,
  /** The conjugate of the first operand's entry, times the second's. */
  DOT;

  Val of(Entry entry, DType type) {
    return load(entry, type).apply(UnaryOperator.identity());
  }

  /** Returns how often a term holds the scale of the entries. */
  int degree() {
    return this == SQUARE || this == DOT ? 2 : 1;
  }

  /** Loads an entry, and returns its term as a function of what is first done to its values. */
  Function<UnaryOperator<Val>, Val> load(Entry entry, DType type) {
    Val x = widened(entry.value(0), type);
    if (this != DOT) {
      return scaling -> ofOne(scaling.apply(x)).cast(type);
    }
    Val y = widened(entry.value(1), type);
    Val zero = entry.isStructuralZero(0).or(entry.isStructuralZero(1));
    return scaling -> {
      Val product = scaling.apply(x).conj().times(scaling.apply(y));
      return zero.select(product.number(0), product).cast(type);
    };
  }

  private Val ofOne(Val x) {
    return switch (this) {
      case MODULUS -> x.abs();
      case SQUARE -> x.abs2();
      case MAGNITUDE -> x.magnitude();
      case NONZERO -> x.cast(DType.BOOL);
      default -> x;
    };
  }

  /** A real value stays real, so that an infinity meets no imaginary zero. */
  private Val widened(Val x, DType type) {
    if (this == NONZERO) {
      return x;
    }
    return x.cast(x.isComplex() ? type.complexType() : type.realType());
  }
}
