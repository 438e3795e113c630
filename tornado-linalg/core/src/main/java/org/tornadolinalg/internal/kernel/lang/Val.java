package org.tornadolinalg.internal.kernel.lang;

import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.I32;

import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Reg;

/**
 * An immutable value in a kernel, of any element type. Each method appends statements to the
 * kernel. Two values promote as arrays do; a Java number takes the type of the value it meets.
 * Truth values add as "or" and multiply as "and".
 */
public final class Val {
  final Tree tree;
  final Reg re;
  final @Nullable Reg im;

  Val(Tree tree, Reg re, @Nullable Reg im) {
    this.tree = tree;
    this.re = re;
    this.im = im;
  }

  Val(Tree tree, Reg re) {
    this(tree, re, null);
  }

  static Val constant(Tree tree, DType type, double value) {
    if (type.isComplex()) {
      return complex(constant(tree, type.realType(), value), constant(tree, type.realType(), 0));
    }
    tree.require(type.isFloating() || value == Math.rint(value), "an integer meets a fraction");
    long bits = type.isFloating() ? Double.doubleToRawLongBits(value) : (long) value;
    return new Val(tree, tree.constant(type, bits));
  }

  /** Returns {@code real + imag·i}. */
  public static Val complex(Val real, Val imag) {
    DType part = real.dtype().promote(imag.dtype()).floatingType();
    return new Val(real.tree, real.cast(part).re, imag.cast(part).re);
  }

  public DType dtype() {
    return im == null ? re.type() : re.type().complexType();
  }

  public boolean isComplex() {
    return im != null;
  }

  /** Returns a constant of this value's real type. */
  public Val number(double value) {
    return constant(tree, re.type(), value);
  }

  public Val real() {
    return new Val(tree, re);
  }

  public Val imag() {
    return im == null ? number(0) : new Val(tree, im);
  }

  public Val conj() {
    return isComplex() ? complex(real(), imag().negate()) : this;
  }

  /** Converts as Java does; a complex value loses its imaginary part, and non-zero is true. */
  public Val cast(DType type) {
    return type == dtype() ? this : Casts.cast(this, type);
  }

  public Val plus(Val other) {
    if (isComplex() && other.isComplex()) {
      return complex(real().plus(other.real()), imag().plus(other.imag()));
    }
    if (isComplex() || other.isComplex()) {
      return complex(real().plus(other.real()), isComplex() ? imag() : other.imag());
    }
    return apply(common(other) == BOOL ? Op.OR : Op.ADD, other);
  }

  public Val plus(double number) {
    return plus(number(number));
  }

  public Val minus(Val other) {
    if (!isComplex() && !other.isComplex()) {
      return apply(common(other) == BOOL ? Op.XOR : Op.SUB, other);
    }
    Val imag = other.isComplex() ? imag().minus(other.imag()) : imag();
    return complex(real().minus(other.real()), imag);
  }

  public Val minus(double number) {
    return minus(number(number));
  }

  public Val times(Val other) {
    if (isComplex() && other.isComplex()) {
      return complex(
          real().times(other.real()).minus(imag().times(other.imag())),
          real().times(other.imag()).plus(imag().times(other.real())));
    }
    if (isComplex()) {
      return complex(real().times(other), imag().times(other));
    }
    return other.isComplex()
        ? other.times(this)
        : apply(common(other) == BOOL ? Op.AND : Op.MUL, other);
  }

  public Val times(double number) {
    return times(number(number));
  }

  /** Divides; integers truncate, and their divisor must not be 0. */
  public Val div(Val other) {
    if (other.isComplex()) {
      return Complexes.quotient(cast(common(other)), other.cast(common(other)));
    }
    return isComplex() ? complex(real().div(other), imag().div(other)) : apply(Op.DIV, other);
  }

  public Val div(double number) {
    return div(number(number));
  }

  /** Returns the remainder of an integer division. */
  public Val rem(Val other) {
    return integral().apply(Op.REM, other.integral());
  }

  public Val negate() {
    return isComplex() ? complex(real().negate(), imag().negate()) : apply(Op.NEG);
  }

  /** Returns the modulus, with no overflow on the way. */
  public Val abs() {
    if (isComplex()) {
      return Complexes.hypot(real(), imag());
    }
    if (dtype().isInteger()) {
      return lessThan(0).select(negate(), this);
    }
    return dtype() == BOOL ? this : apply(Op.ABS);
  }

  /** Returns the squared modulus. */
  public Val abs2() {
    return isComplex() ? real().abs2().plus(imag().abs2()) : times(this);
  }

  /** Returns the larger modulus of the two parts: a cheap size that cannot overflow. */
  public Val magnitude() {
    return isComplex() ? real().abs().max(imag().abs()) : abs();
  }

  /** Returns the sum of the two parts' moduli: the cheapest size, which may overflow. */
  public Val taxicab() {
    return isComplex() ? real().abs().plus(imag().abs()) : abs();
  }

  public Val sqrt() {
    return apply(Op.SQRT);
  }

  /** Returns the smaller, or NaN if either is. */
  public Val min(Val other) {
    return lessThan(other).or(isNaN()).select(this, other);
  }

  /** Returns the larger, or NaN if either is. */
  public Val max(Val other) {
    return greaterThan(other).or(isNaN()).select(this, other);
  }

  public Val lessThan(Val other) {
    return apply(Op.LESS, other);
  }

  public Val lessThan(double number) {
    return lessThan(number(number));
  }

  public Val greaterThan(Val other) {
    return other.lessThan(this);
  }

  public Val greaterThan(double number) {
    return greaterThan(number(number));
  }

  public Val atMost(Val other) {
    return common(other).isFloating()
        ? lessThan(other).or(equalTo(other))
        : greaterThan(other).not();
  }

  public Val atLeast(Val other) {
    return other.atMost(this);
  }

  public Val equalTo(Val other) {
    return isComplex() || other.isComplex()
        ? real().equalTo(other.real()).and(imag().equalTo(other.imag()))
        : apply(Op.EQUAL, other);
  }

  public Val equalTo(double number) {
    return equalTo(number(number));
  }

  public Val isNaN() {
    return dtype().isFloating() ? equalTo(this).not() : constant(tree, BOOL, 0);
  }

  public Val isFinite() {
    if (isComplex()) {
      return real().isFinite().and(imag().isFinite());
    }
    return dtype().isFloating()
        ? abs().lessThan(Double.POSITIVE_INFINITY)
        : constant(tree, BOOL, 1);
  }

  public Val and(Val other) {
    return integral().apply(Op.AND, other.integral());
  }

  public Val and(int mask) {
    return and(number(mask));
  }

  public Val or(Val other) {
    return integral().apply(Op.OR, other.integral());
  }

  public Val xor(Val other) {
    return integral().apply(Op.XOR, other.integral());
  }

  public Val not() {
    return cast(BOOL).xor(constant(tree, BOOL, 1));
  }

  /** Shifts by a count that is taken modulo the width, as in Java. */
  public Val shiftLeft(Val count) {
    return shift(Op.SHL, count.and(width() - 1));
  }

  public Val shiftLeft(int count) {
    return shift(Op.SHL, constant(tree, I32, count & (width() - 1)));
  }

  /** Shifts in the sign, by a count that is taken modulo the width. */
  public Val shiftRight(Val count) {
    return shift(Op.SHR, count.and(width() - 1));
  }

  public Val shiftRight(int count) {
    return shift(Op.SHR, constant(tree, I32, count & (width() - 1)));
  }

  /** Shifts in zeros, by a count from 1 to the width less 1. */
  public Val shiftRightUnsigned(int count) {
    long mask = (1L << (width() - count)) - 1;
    return shiftRight(count).and(new Val(tree, tree.constant(dtype(), mask)));
  }

  /** Chooses by this truth value. Both choices are already computed. */
  public Val select(Val ifTrue, Val ifFalse) {
    DType type = ifTrue.common(ifFalse);
    if (type.isComplex()) {
      return complex(select(ifTrue.real(), ifFalse.real()), select(ifTrue.imag(), ifFalse.imag()));
    }
    Reg chosen =
        tree.let(type, Op.SELECT, cast(BOOL).re, ifTrue.cast(type).re, ifFalse.cast(type).re);
    return new Val(tree, chosen);
  }

  /** Applies a function of one real value. */
  public Val apply(Op op) {
    tree.require(!isComplex(), "a real function meets a complex value");
    Val x = op == Op.NEG ? this : cast(dtype().floatingType());
    tree.require(x.dtype() != BOOL, "a truth value is negated");
    return new Val(tree, tree.let(x.dtype(), op, x.re));
  }

  /** Applies a function of two real values. */
  public Val apply(Op op, Val other) {
    DType type = op == Op.POW || op == Op.ATAN2 ? common(other).floatingType() : common(other);
    tree.require(!type.isComplex(), "a real function meets a complex value");
    DType result = op == Op.LESS || op == Op.EQUAL ? BOOL : type;
    return new Val(tree, tree.let(result, op, cast(type).re, other.cast(type).re));
  }

  private Val shift(Op op, Val count) {
    return new Val(tree, tree.let(dtype(), op, integral().re, count.cast(I32).re));
  }

  private int width() {
    return 8 * dtype().byteSize();
  }

  private Val integral() {
    tree.require(!dtype().isFloating(), "an integer operation meets a floating value");
    return this;
  }

  private DType common(Val other) {
    tree.require(tree == other.tree, "a value belongs to another kernel");
    return dtype().promote(other.dtype());
  }
}
