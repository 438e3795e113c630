package org.tornadolinalg.internal.ops.reduce;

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
    Val x = widened(entry.value(0), type);
    Val term =
        switch (this) {
          case VALUE -> x;
          case MODULUS -> x.abs();
          case SQUARE -> x.abs2();
          case MAGNITUDE -> x.magnitude();
          case NONZERO -> x.cast(DType.BOOL);
          case DOT -> {
            Val product = x.conj().times(widened(entry.value(1), type));
            Val zero = entry.isStructuralZero(0).or(entry.isStructuralZero(1));
            yield zero.select(product.number(0), product);
          }
        };
    return term.cast(type);
  }

  /** A real value stays real, so that an infinity meets no imaginary zero. */
  private Val widened(Val x, DType type) {
    if (this == NONZERO) {
      return x;
    }
    return x.cast(x.isComplex() ? type.complexType() : type.realType());
  }
}
