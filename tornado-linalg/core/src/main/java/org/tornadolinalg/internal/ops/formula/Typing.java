package org.tornadolinalg.internal.ops.formula;

import static org.tornadolinalg.DType.BOOL;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.InvalidArgumentException;

/** Which arguments a primitive takes, in which type it works, and which it gives, as in NumPy 2. */
enum Typing {
  ARITHMETIC,
  /** Arithmetic that truth values do not have. */
  SIGNED,
  /** Arithmetic that complex values do not have. */
  ORDERED,
  FLOATING,
  REAL_FLOATING,
  POWER,
  COMPARISON,
  TEST,
  LOGIC,
  /** A truth value, then two choices. */
  CHOICE,
  /** A real value that is taken from any. */
  PART,
  /** A complex value that is made of two real ones. */
  PAIR;

  /** Returns the arguments that are promoted together. */
  List<Term> promoted(List<Term> arguments) {
    return this == CHOICE ? arguments.subList(1, 3) : arguments;
  }

  /** Returns the type that the primitive works in, or refuses the arguments. */
  DType working(String name, List<Term> arguments) {
    DType common = common(promoted(arguments));
    DType condition = this == CHOICE ? arguments.getFirst().dtype() : common;
    if ((this == LOGIC || this == CHOICE) && condition != BOOL) {
      throw refusal(name, condition, "compare the value first, as in x.notEqualTo(0)");
    }
    if (common.isComplex()
        && (this == ORDERED || this == COMPARISON || this == REAL_FLOATING || this == PAIR)) {
      throw refusal(name, common, "take real(), imag() or abs() first");
    }
    if (common == BOOL && (this == SIGNED || this == POWER)) {
      throw refusal(name, common, "use not() or xor(), or cast to I32 first");
    }
    return this == FLOATING || this == REAL_FLOATING || this == PAIR
        ? common.floatingType()
        : common;
  }

  /** A real argument stays real beside a complex one, so that 2·(∞ + i) holds no NaN. */
  List<DType> argumentTypes(DType working, List<Term> arguments) {
    List<DType> types = new ArrayList<>(arguments.size());
    for (Term argument : arguments) {
      types.add(argument.dtype().isComplex() ? working : working.realType());
    }
    if (this == CHOICE) {
      types.set(0, BOOL);
    }
    if (this == POWER && working.isComplex() && !arguments.getLast().dtype().isFloating()) {
      types.set(1, DType.I64);
    }
    return types;
  }

  DType result(DType working) {
    return switch (this) {
      case COMPARISON, TEST -> BOOL;
      case PART -> working.realType();
      case PAIR -> working.complexType();
      default -> working;
    };
  }

  /** Returns the type in which a weak value, I64, F64 or C128 by itself, meets a strong one. */
  static DType meet(DType weak, DType strong) {
    if (weak.isComplex()) {
      return strong.complexType();
    }
    return weak.isFloating() ? strong.floatingType() : strong == BOOL ? weak : strong;
  }

  /** Returns a weak type, of the same kind, with no more width than the type that it meets. */
  static DType narrowed(DType weak, DType met) {
    if (weak.isInteger()) {
      return met.isInteger() ? met : weak;
    }
    if (!weak.isFloating() || met.realType() != DType.F32) {
      return weak;
    }
    return weak.isComplex() ? DType.C64 : DType.F32;
  }

  private static DType common(List<Term> terms) {
    DType strong = null;
    DType weak = BOOL;
    for (Term term : terms) {
      if (term.isWeak()) {
        weak = weak.promote(term.dtype());
      } else {
        strong = strong == null ? term.dtype() : strong.promote(term.dtype());
      }
    }
    return strong == null ? weak : meet(weak, strong);
  }

  static InvalidArgumentException refusal(String name, DType type, String wayOut) {
    return new InvalidArgumentException(
        "Expr: %s has no meaning for %s; %s".formatted(name, type, wayOut));
  }
}
