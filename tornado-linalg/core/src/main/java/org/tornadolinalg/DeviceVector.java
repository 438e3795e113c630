package org.tornadolinalg;

import org.tornadolinalg.internal.calls.Calls;
import org.tornadolinalg.internal.calls.JavaArrays;
import org.tornadolinalg.internal.calls.Origin;
import org.tornadolinalg.internal.calls.ScalarAccess;
import org.tornadolinalg.internal.runtime.Operand;

/** A vector on a device. In products it is a column; in broadcasting, as in NumPy, a row. */
public final class DeviceVector extends DeviceArray {
  DeviceVector(Origin origin, Operand operand) {
    super(origin, operand);
  }

  /** Returns the number of elements. */
  public int length() {
    return operand.rows();
  }

  @Override
  public int[] shape() {
    return new int[] {length()};
  }

  /** Returns a view as the diagonal of a square matrix. */
  public Diagonal asDiagonal() {
    return new Diagonal(view(), Calls.stored("asDiagonal", this).asDiagonal());
  }

  /** Returns a view as a matrix of one column. */
  public DeviceMatrix asColumn() {
    return DeviceMatrix.of(view(), operand);
  }

  /** Returns a view as a matrix of one row. */
  public DeviceMatrix asRow() {
    return DeviceMatrix.of(view(), operand.transposed());
  }

  /**
   * Returns a view of its one element.
   *
   * @throws ShapeException if its length is not 1
   */
  public DeviceScalar asScalar() {
    if (length() != 1) {
      throw new ShapeException(
          "asScalar: " + this + " does not have exactly one element; slice it first");
    }
    return new DeviceScalar(view(), operand);
  }

  /** Returns a view of the complex conjugate. */
  public DeviceVector conj() {
    return new DeviceVector(view(), operand.conjugated());
  }

  /**
   * Returns a view of some elements.
   *
   * @throws IndexException if the range leaves the vector
   */
  public DeviceVector slice(Range range) {
    return new DeviceVector(
        view(), operand.slice(range.first(), range.step(), range.count(length()), 0, 1, 1));
  }

  /**
   * Returns a view as a matrix, filled row after row.
   *
   * @throws ShapeException if the sizes differ, or the elements are not contiguous in memory
   */
  public Dense reshape(int rows, int cols) {
    return new Dense(view(), Dense.reshaped(this, rows, cols));
  }

  /**
   * Downloads one element of a real vector.
   *
   * @throws ScalarAccessException outside {@link Device#allowingScalarAccess}
   * @throws InexactConversionException if it is an {@code I64} that no double equals
   */
  public double get(int index) {
    return ScalarAccess.read(this, index, 0, JavaArrays::doubles)[0];
  }

  /**
   * Downloads one element exactly, inside {@link Device#allowingScalarAccess}.
   *
   * @throws InexactConversionException if it is not a long
   */
  public long getLong(int index) {
    return ScalarAccess.read(this, index, 0, JavaArrays::longs)[0];
  }

  /** Downloads one element, inside {@link Device#allowingScalarAccess}. */
  public Complex getComplex(int index) {
    return ScalarAccess.read(this, index, 0, JavaArrays::complexes)[0];
  }

  /** Writes one element, inside {@link Device#allowingScalarAccess}. */
  public void set(int index, double value) {
    set(index, Complex.of(value, 0));
  }

  /** Writes one element, exactly in {@code I64}, inside {@link Device#allowingScalarAccess}. */
  public void set(int index, long value) {
    ScalarAccess.write(this, index, 0, value);
  }

  /** Writes one element, inside {@link Device#allowingScalarAccess}. */
  public void set(int index, Complex value) {
    ScalarAccess.write(this, index, 0, value);
  }

  /** Downloads the elements, as {@link #toFlatDoubleArray} does. */
  public double[] toDoubleArray() {
    return toFlatDoubleArray();
  }

  /** Downloads the elements, as {@link #toFlatFloatArray} does. */
  public float[] toFloatArray() {
    return toFlatFloatArray();
  }

  /** Downloads the elements, as {@link #toFlatIntArray} does. */
  public int[] toIntArray() {
    return toFlatIntArray();
  }

  /** Downloads the elements, as {@link #toFlatLongArray} does. */
  public long[] toLongArray() {
    return toFlatLongArray();
  }

  /** Downloads the elements, as {@link #toFlatBooleanArray} does. */
  public boolean[] toBooleanArray() {
    return toFlatBooleanArray();
  }

  /** Downloads the elements, as {@link #toFlatComplexArray} does. */
  public Complex[] toComplexArray() {
    return toFlatComplexArray();
  }

  /** Returns {@link Linalg#plus(DeviceArray, DeviceArray)}. */
  public DeviceVector plus(DeviceVector other) {
    return Linalg.plus(this, other);
  }

  /** Returns {@link Linalg#minus(DeviceArray, DeviceArray)}. */
  public DeviceVector minus(DeviceVector other) {
    return Linalg.minus(this, other);
  }

  /** Returns it scaled. */
  public DeviceVector times(double factor) {
    return Linalg.scale(factor, this);
  }

  /** Returns it scaled. */
  public DeviceVector times(Complex factor) {
    return Linalg.scale(factor, this);
  }

  /** Returns it divided by a number. */
  public DeviceVector div(double divisor) {
    return Linalg.divide(this, divisor);
  }

  /** Returns it negated. */
  public DeviceVector unaryMinus() {
    return Linalg.negate(this);
  }

  /** Returns it scaled by a number on the device. */
  public DeviceVector times(DeviceScalar factor) {
    return Linalg.multiply(this, factor);
  }

  /** Returns it divided by a number on the device. */
  public DeviceVector div(DeviceScalar divisor) {
    return Linalg.divide(this, divisor);
  }
}
