package org.tornadolinalg.internal.spi;

/**
 * Reads the arguments of a {@link Routine}'s launch. They are the number of operands, then for each
 * the five that a kernel gets (rows, columns, offset and two strides, in elements) and whether it
 * is conjugated, then the scalars. Operand i lies in buffer i; any scratch memory is the next one.
 */
public final class RoutineCall {
  private static final int PER_OPERAND = 6;

  private final long[] arguments;

  public RoutineCall(long[] arguments) {
    this.arguments = arguments;
  }

  public int operands() {
    return (int) arguments[0];
  }

  public int rows(int operand) {
    return field(operand, 0);
  }

  public int cols(int operand) {
    return field(operand, 1);
  }

  public int offset(int operand) {
    return field(operand, 2);
  }

  public int rowStride(int operand) {
    return field(operand, 3);
  }

  public int colStride(int operand) {
    return field(operand, 4);
  }

  public boolean isConjugated(int operand) {
    return field(operand, 5) != 0;
  }

  public long integer(int scalar) {
    return arguments[1 + PER_OPERAND * operands() + scalar];
  }

  public double real(int scalar) {
    return Double.longBitsToDouble(integer(scalar));
  }

  private int field(int operand, int field) {
    return (int) arguments[1 + PER_OPERAND * operand + field];
  }
}
