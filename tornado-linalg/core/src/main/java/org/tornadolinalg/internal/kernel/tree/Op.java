package org.tornadolinalg.internal.kernel.tree;

/**
 * The operations of the tree, with Java's meaning. Those that TornadoVM miscompiles ({@code <=},
 * {@code min}, {@code >>>}, floating {@code %}, a cast from floating to long) are absent: the
 * language composes them from these.
 */
public enum Op {
  COPY,
  /** A floating value becomes only another floating one, or an int whose range holds it. */
  CONVERT,
  ADD,
  SUB,
  MUL,
  /** For integers, the divisor must not be 0, nor the quotient overflow. */
  DIV,
  /** Integers only, with the limits of {@link #DIV}. */
  REM,
  NEG,
  AND,
  OR,
  XOR,
  /** The count is an int below the width. */
  SHL,
  /** Keeps the sign. The count is an int below the width. */
  SHR,
  LESS,
  EQUAL,
  /** Takes a condition and two values. */
  SELECT,
  ABS,
  SQRT,
  FLOOR,
  EXP,
  LOG,
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  TANH,
  ATAN2,
  POW;

  public boolean isTranscendental() {
    return compareTo(EXP) >= 0;
  }
}
