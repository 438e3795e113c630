package org.tornadolinalg.internal.calls;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.ops.copy.Fills;

/** Conversions between Java's arrays and {@link HostArray}. They run on the host. */
public final class JavaArrays {
  private JavaArrays() {}

  /** Returns a flat Java array as an array of a shape, sharing its memory where it can. */
  public static HostArray wrap(Object flat, int... shape) {
    return switch (flat) {
      case double[] values -> HostArray.wrap(DType.F64, MemorySegment.ofArray(values), shape);
      case float[] values -> HostArray.wrap(DType.F32, MemorySegment.ofArray(values), shape);
      case int[] values -> HostArray.wrap(DType.I32, MemorySegment.ofArray(values), shape);
      case long[] values -> HostArray.wrap(DType.I64, MemorySegment.ofArray(values), shape);
      case boolean[] values -> {
        byte[] bytes = new byte[values.length];
        for (int n = 0; n < bytes.length; n++) {
          bytes[n] = (byte) (values[n] ? 1 : 0);
        }
        yield HostArray.wrap(DType.BOOL, MemorySegment.ofArray(bytes), shape);
      }
      default -> {
        Complex[] values = (Complex[]) flat;
        double[] parts = new double[2 * values.length];
        Arrays.setAll(parts, n -> n % 2 == 0 ? values[n / 2].real() : values[n / 2].imag());
        yield HostArray.wrap(DType.C128, MemorySegment.ofArray(parts), shape);
      }
    };
  }

  /** Returns rows of one length as a matrix. */
  public static HostArray join(DType dtype, Object[] rows) {
    int cols = rows.length == 0 ? 0 : Array.getLength(rows[0]);
    HostArray matrix = HostArray.zeros(dtype, rows.length, cols);
    long rowBytes = (long) cols * dtype.byteSize();
    for (int i = 0; i < rows.length; i++) {
      if (Array.getLength(rows[i]) != cols) {
        throw new ShapeException(
            "matrix: row %d has %d entries, but row 0 has %d"
                .formatted(i, Array.getLength(rows[i]), cols));
      }
      MemorySegment.copy(wrap(rows[i], cols).data(), 0, matrix.data(), i * rowBytes, rowBytes);
    }
    return matrix;
  }

  /** Returns matrices of one shape as an array of three dimensions. */
  public static HostArray stack(DType dtype, Object[][] matrices) {
    int rows = matrices.length == 0 ? 0 : matrices[0].length;
    int cols = rows == 0 ? 0 : Array.getLength(matrices[0][0]);
    for (int n = 0; n < matrices.length; n++) {
      if (matrices[n].length != rows
          || Arrays.stream(matrices[n]).anyMatch(row -> Array.getLength(row) != cols)) {
        throw new ShapeException(
            "batch: matrix %d is not %d×%d, which is the shape that matrix 0 begins with"
                .formatted(n, rows, cols));
      }
    }
    Object[] allRows = Arrays.stream(matrices).flatMap(Arrays::stream).toArray();
    return HostArray.wrap(dtype, join(dtype, allRows).data(), matrices.length, rows, cols);
  }

  public static <T> T[] split(T flat, T[] rows, int cols) {
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(flat, i * cols, rows[i], 0, cols);
    }
    return rows;
  }

  private static void requireReal(HostArray host) {
    if (host.dtype().isComplex()) {
      throw new InexactConversionException(
          "the data is "
              + host.dtype()
              + " and has imaginary parts; download it as Complex, or with toHost");
    }
  }

  /** Returns the elements of a download, whose own array may be taken. */
  public static double[] doubles(HostArray host) {
    requireReal(host);
    if (host.data().heapBase().orElse(null) instanceof double[] own) {
      return own;
    }
    double[] values = new double[(int) host.size()];
    Arrays.setAll(values, host::getDouble);
    return values;
  }

  public static float[] floats(HostArray host) {
    if (host.dtype() == DType.F32) {
      return host.data().toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
    }
    requireReal(host);
    float[] values = new float[(int) host.size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = host.dtype() == DType.I64 ? (float) host.getLong(n) : (float) host.getDouble(n);
    }
    return values;
  }

  public static long[] longs(HostArray host) {
    long[] values = new long[(int) host.size()];
    Arrays.setAll(values, n -> integer(host, n, DType.I64));
    return values;
  }

  public static int[] ints(HostArray host) {
    int[] values = new int[(int) host.size()];
    Arrays.setAll(values, n -> (int) integer(host, n, DType.I32));
    return values;
  }

  public static boolean[] booleans(HostArray host) {
    boolean[] values = new boolean[(int) host.size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = integer(host, n, DType.BOOL) == 1;
    }
    return values;
  }

  public static Complex[] complexes(HostArray host) {
    Complex[] values = new Complex[(int) host.size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = host.dtype().isComplex() ? host.getComplex(n) : Complex.of(host.getDouble(n), 0);
    }
    return values;
  }

  private static long integer(HostArray host, int index, DType wanted) {
    if (!host.dtype().isFloating() && wanted == DType.I64) {
      return host.getLong(index);
    }
    Complex value = host.getComplex(index);
    if (value.imag() != 0 || !Fills.fits(value.real(), wanted)) {
      throw new InexactConversionException(
          "element %d, %s, does not fit %s; download it as a wider type"
              .formatted(index, host.format(index), wanted));
    }
    return (long) value.real();
  }
}
