package org.tornadolinalg;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.DoubleFunction;
import org.tornadolinalg.internal.spi.Sizes;

/**
 * A scalar, vector, matrix or batch in the host's memory: what files are read into, and what a
 * device uploads and downloads. Elements are row-major, in the machine's byte order, complex ones
 * interleaved. Accessors take the flat index {@code (matrix * rows + row) * cols + col}.
 */
public final class HostArray {
  private final DType dtype;
  private final int[] shape;
  private final MemorySegment data;

  private HostArray(DType dtype, int[] shape, MemorySegment data) {
    this.dtype = dtype;
    this.shape = shape.clone();
    this.data = data;
  }

  /**
   * Returns zeros on the Java heap, with no dimension (a scalar), one, two or three.
   *
   * @throws ShapeException if a dimension is negative, or the array would store 2³¹ numbers or more
   */
  public static HostArray zeros(DType dtype, int... shape) {
    int numbers = count(dtype, shape) * Sizes.parts(dtype);
    MemorySegment data =
        switch (dtype.realType()) {
          case F32 -> MemorySegment.ofArray(new float[numbers]);
          case I32 -> MemorySegment.ofArray(new int[numbers]);
          case I64 -> MemorySegment.ofArray(new long[numbers]);
          case BOOL -> MemorySegment.ofArray(new byte[numbers]);
          default -> MemorySegment.ofArray(new double[numbers]);
        };
    return new HostArray(dtype, shape, data);
  }

  /**
   * Returns an array over {@code data}, which is not copied.
   *
   * @throws ShapeException if the segment's size is not that of the shape
   */
  public static HostArray wrap(DType dtype, MemorySegment data, int... shape) {
    long bytes = (long) count(dtype, shape) * dtype.byteSize();
    if (data.byteSize() != bytes) {
      throw new ShapeException(
          "%s of shape %s takes %d bytes, but the data has %d"
              .formatted(dtype, Arrays.toString(shape), bytes, data.byteSize()));
    }
    return new HostArray(dtype, shape, data);
  }

  private static int count(DType dtype, int[] shape) {
    if (shape.length > 3) {
      throw new ShapeException(
          "an array has at most three dimensions, not " + Arrays.toString(shape));
    }
    if (shape.length == 3) {
      return Sizes.elements(dtype, shape[0], Sizes.elements(dtype, shape[1], shape[2]));
    }
    return Sizes.elements(dtype, shape.length > 0 ? shape[0] : 1, shape.length > 1 ? shape[1] : 1);
  }

  /** Returns the element type. */
  public DType dtype() {
    return dtype;
  }

  /**
   * Returns the dimensions: none for a scalar, one for a vector, two for a matrix, three for a
   * batch.
   */
  public int[] shape() {
    return shape.clone();
  }

  /** Returns the rows of a matrix or of each in a batch, the length of a vector, or 1. */
  public int rows() {
    return shape.length > 0 ? shape[Math.max(0, shape.length - 2)] : 1;
  }

  /** Returns the columns of a matrix or of each in a batch, or 1. */
  public int cols() {
    return shape.length > 1 ? shape[shape.length - 1] : 1;
  }

  /** Returns the number of elements. */
  public long size() {
    return (long) rows() * cols() * (shape.length == 3 ? shape[0] : 1);
  }

  /** Returns the elements' memory itself, not a copy. */
  public MemorySegment data() {
    return data;
  }

  /**
   * Returns an element of a real array; truth values are 0 and 1.
   *
   * @throws InexactConversionException if the array is complex, or the element is an {@code I64}
   *     that no double equals
   */
  public double getDouble(long index) {
    if (dtype.isComplex()) {
      throw new InexactConversionException("getDouble: the array is " + dtype + "; use getComplex");
    }
    requireExactAsDouble(checked(index));
    return number(index);
  }

  private void requireExactAsDouble(long index) {
    long exact = dtype == DType.I64 ? integer(index) : 0;
    // The largest long, to which a cast saturates, rounds up to 2⁶³.
    if ((long) (double) exact != exact || exact == Long.MAX_VALUE) {
      throw new InexactConversionException(
          "no double equals the I64 %d; read it as a long, or round it with convert(array, F64)"
              .formatted(exact));
    }
  }

  /** Returns an element of an array of any type; an {@code I64} beyond 2⁵³ is rounded. */
  public Complex getComplex(long index) {
    return dtype.isComplex()
        ? Complex.of(number(2 * checked(index)), number(2 * index + 1))
        : Complex.of(number(checked(index)), 0);
  }

  /**
   * Returns an element of an integer or {@code BOOL} array, exactly.
   *
   * @throws InexactConversionException if the array is of a floating type
   */
  public long getLong(long index) {
    if (dtype.isFloating()) {
      throw new InexactConversionException(
          "getLong: the array is " + dtype + "; use getDouble or getComplex");
    }
    return integer(checked(index));
  }

  /** Returns an element as the shortest text that tells it from any other of its type. */
  public String format(long index) {
    return format(
        index, x -> dtype.realType() == DType.F32 ? Float.toString((float) x) : Double.toString(x));
  }

  /**
   * Returns an element as text, such as {@code true}, {@code 7} or {@code 1.5-2.0i}.
   *
   * @param floating writes a floating number, or each part of a complex one
   */
  public String format(long index, DoubleFunction<String> floating) {
    return switch (dtype) {
      case BOOL -> Boolean.toString(getLong(index) != 0);
      case I32, I64 -> Long.toString(getLong(index));
      case F32, F64 -> floating.apply(getDouble(index));
      case C64, C128 -> getComplex(index).format(floating);
    };
  }

  private long checked(long index) {
    if (index < 0 || index >= size()) {
      throw new IndexException("index " + index + " is outside " + this);
    }
    return index;
  }

  private double number(long index) {
    return switch (dtype.realType()) {
      case F32 -> data.getAtIndex(JAVA_FLOAT_UNALIGNED, index);
      case F64 -> data.getAtIndex(JAVA_DOUBLE_UNALIGNED, index);
      default -> (double) integer(index);
    };
  }

  private long integer(long index) {
    return switch (dtype) {
      case I32 -> data.getAtIndex(JAVA_INT_UNALIGNED, index);
      case I64 -> data.getAtIndex(JAVA_LONG_UNALIGNED, index);
      default -> data.get(JAVA_BYTE, index) == 0 ? 0 : 1;
    };
  }

  /** Returns the type and shape, not the elements. */
  @Override
  public String toString() {
    return "HostArray " + dtype + " " + Arrays.toString(shape);
  }
}
