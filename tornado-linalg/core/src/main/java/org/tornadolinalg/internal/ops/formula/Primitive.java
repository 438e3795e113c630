package org.tornadolinalg.internal.ops.formula;

import java.util.List;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.tree.Op;

/** The functions that an element function is made of: each one's name, typing and meaning. */
public enum Primitive {
  PLUS("plus", Typing.ARITHMETIC),
  MINUS("minus", Typing.SIGNED),
  TIMES("times", Typing.ARITHMETIC),
  DIV("div", Typing.FLOATING),
  NEGATE("negate", Typing.SIGNED),
  POW("pow", Typing.POWER),
  MIN("min", Typing.ORDERED),
  MAX("max", Typing.ORDERED),
  FLOOR("floor", Typing.ORDERED),
  CEIL("ceil", Typing.ORDERED),
  LESS("a comparison", Typing.COMPARISON),
  AT_MOST("a comparison", Typing.COMPARISON),
  EQUAL("equalTo", Typing.TEST),
  IS_NAN("isNaN", Typing.TEST),
  IS_FINITE("isFinite", Typing.TEST),
  AND("and", Typing.LOGIC),
  OR("or", Typing.LOGIC),
  XOR("xor", Typing.LOGIC),
  NOT("not", Typing.LOGIC),
  SELECT("select", Typing.CHOICE),
  ABS("abs", Typing.PART),
  REAL("real", Typing.PART),
  IMAG("imag", Typing.PART),
  CONJ("conj", Typing.ARITHMETIC),
  COMPLEX("complex", Typing.PAIR),
  ATAN2("atan2", Typing.REAL_FLOATING),
  SQRT("sqrt", Typing.FLOATING),
  EXP("exp", Typing.FLOATING),
  EXPM1("expm1", Typing.FLOATING),
  LOG("log", Typing.FLOATING),
  LOG1P("log1p", Typing.FLOATING),
  SIN("sin", Typing.FLOATING),
  COS("cos", Typing.FLOATING),
  TAN("tan", Typing.FLOATING),
  ASIN("asin", Typing.FLOATING),
  ACOS("acos", Typing.FLOATING),
  ATAN("atan", Typing.FLOATING),
  SINH("sinh", Typing.FLOATING),
  COSH("cosh", Typing.FLOATING),
  TANH("tanh", Typing.FLOATING),
  ASINH("asinh", Typing.FLOATING),
  ACOSH("acosh", Typing.FLOATING),
  ATANH("atanh", Typing.FLOATING);

  final String label;
  final Typing typing;

  Primitive(String label, Typing typing) {
    this.label = label;
    this.typing = typing;
  }

  /** Applies it to arguments of the types that its typing asks for. */
  Val apply(Builder k, List<Val> arguments) {
    Val x = arguments.getFirst();
    Val y = arguments.getLast();
    return switch (this) {
      case PLUS -> x.plus(y);
      case MINUS -> x.minus(y);
      case TIMES -> x.times(y);
      case DIV -> x.div(y);
      case NEGATE -> x.negate();
      case POW -> Powers.pow(k, x, y);
      case MIN -> RealFunctions.min(x, y);
      case MAX -> RealFunctions.max(x, y);
      case FLOOR -> x.dtype().isFloating() ? x.apply(Op.FLOOR) : x;
      case CEIL -> x.dtype().isFloating() ? x.negate().apply(Op.FLOOR).negate() : x;
      case LESS -> x.lessThan(y);
      case AT_MOST -> x.atMost(y);
      case EQUAL -> x.equalTo(y);
      case IS_NAN -> x.isNaN();
      case IS_FINITE -> x.isFinite();
      case AND -> x.and(y);
      case OR -> x.or(y);
      case XOR -> x.xor(y);
      case NOT -> x.not();
      case SELECT -> x.select(arguments.get(1), y);
      case ABS -> x.abs();
      case REAL -> x.real();
      case IMAG -> x.imag();
      case CONJ -> x.conj();
      case COMPLEX -> Val.complex(x, y);
      case ATAN2 -> x.apply(Op.ATAN2, y);
      default -> x.isComplex() ? ComplexFunctions.apply(this, x) : RealFunctions.apply(this, x);
    };
  }
}
