package org.tornadolinalg;

import java.util.Locale;

/**
 * The type of an array's elements. Complex values are stored as interleaved real and imaginary
 * parts. More types may be added.
 */
public enum DType {
  /** 32-bit floating point. */
  F32(4),
  /** 64-bit floating point. */
  F64(8),
  /** Complex, with {@link #F32} parts. */
  C64(8),
  /** Complex, with {@link #F64} parts. */
  C128(16),
  /** 32-bit signed integer. */
  I32(4),
  /** 64-bit signed integer. */
  I64(8),
  /** False or true, stored as one byte that is 0 or 1. */
  BOOL(1);

  private final int byteSize;

  DType(int byteSize) {
    this.byteSize = byteSize;
  }

  /** Returns the bytes that one element takes. */
  public int byteSize() {
    return byteSize;
  }

  /** Returns whether this is {@link #C64} or {@link #C128}. */
  public boolean isComplex() {
    return this == C64 || this == C128;
  }

  /** Returns whether this is a real or complex floating-point type. */
  public boolean isFloating() {
    return this == F32 || this == F64 || isComplex();
  }

  /** Returns whether this is {@link #I32} or {@link #I64}. */
  public boolean isInteger() {
    return this == I32 || this == I64;
  }

  /** Returns the type of the parts of a complex type, and any other type itself. */
  public DType realType() {
    return switch (this) {
      case C64 -> F32;
      case C128 -> F64;
      default -> this;
    };
  }

  /** Returns the type that a division gives: {@link #F64} for integers and truth values. */
  public DType floatingType() {
    return isFloating() ? this : F64;
  }

  /** Returns the complex type with the precision of {@link #floatingType()}. */
  public DType complexType() {
    return realType() == F32 ? C64 : C128;
  }

  /** Returns the distance from 1 to the next number of {@link #floatingType()}. */
  public double epsilon() {
    return realType() == F32 ? Math.ulp(1f) : Math.ulp(1d);
  }

  /** Returns the type in which operands of this type and {@code other} combine, as in NumPy 2. */
  public DType promote(DType other) {
    if (this == other || other == BOOL) {
      return this;
    }
    if (this == BOOL) {
      return other;
    }
    if (isInteger() && other.isInteger()) {
      return I64;
    }
    boolean single = realType() == F32 && other.realType() == F32;
    if (isComplex() || other.isComplex()) {
      return single ? C64 : C128;
    }
    return F64;
  }

  /**
   * Returns the type of a name such as {@code f32}, in any letter case.
   *
   * @throws InvalidArgumentException if there is no such type
   */
  public static DType parse(String name) {
    for (DType type : values()) {
      if (type.name().equals(name.toUpperCase(Locale.ROOT))) {
        return type;
      }
    }
    throw new InvalidArgumentException(
        "unknown element type '" + name + "'; use f32, f64, c64, c128, i32, i64 or bool");
  }
}
