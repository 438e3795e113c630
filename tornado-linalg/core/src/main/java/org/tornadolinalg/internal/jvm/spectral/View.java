package org.tornadolinalg.internal.jvm.spectral;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Block;

/**
 * A strided window on a heap array of real or interleaved complex numbers. The offset and the
 * strides count elements.
 */
@SuppressWarnings("ArrayRecordComponent") // A view shares its array on purpose.
record View(
    double[] data,
    boolean complex,
    int offset,
    int rows,
    int cols,
    int rowStride,
    int colStride,
    boolean conjugated) {

  /** Returns a new zero matrix, stored by columns. */
  static View zeros(int rows, int cols, boolean complex) {
    // Columns that lie a power of two apart compete for the same cache sets.
    int stride = rows % 64 == 0 ? rows + 8 : rows;
    double[] data = new double[stride * cols * (complex ? 2 : 1)];
    return new View(data, complex, 0, rows, cols, 1, stride, false);
  }

  /** Returns a new real identity matrix, stored by columns. */
  static View identity(int order) {
    View result = zeros(order, order, false);
    for (int i = 0; i < order; i++) {
      result.data[result.index(i, i)] = 1;
    }
    return result;
  }

  /** Returns the doubles that one element takes. */
  int width() {
    return complex ? 2 : 1;
  }

  /** Returns where element (i, j), or its real part, lies in the array. */
  int index(int i, int j) {
    return (offset + i * rowStride + j * colStride) * width();
  }

  double real(int i, int j) {
    return data[index(i, j)];
  }

  double imaginary(int i, int j) {
    if (!complex) {
      return 0;
    }
    double stored = data[index(i, j) + 1];
    return conjugated ? -stored : stored;
  }

  /** Sets an element. A real matrix ignores the imaginary part. */
  void set(int i, int j, double real, double imaginary) {
    int at = index(i, j);
    data[at] = real;
    if (complex) {
      data[at + 1] = conjugated ? -imaginary : imaginary;
    }
  }

  View block(int row, int col, int rowCount, int colCount) {
    int start = offset + row * rowStride + col * colStride;
    return new View(data, complex, start, rowCount, colCount, rowStride, colStride, conjugated);
  }

  /** Returns column {@code col} from {@code firstRow} down. */
  View column(int firstRow, int col) {
    return block(firstRow, col, rows - firstRow, 1);
  }

  Block toBlock() {
    DType dtype = complex ? DType.C128 : DType.F64;
    return new Block(
        MemorySegment.ofArray(data), dtype, offset, rows, cols, rowStride, colStride, conjugated);
  }

  View adjoint() {
    return new View(
        data, complex, offset, cols, rows, colStride, rowStride, complex && !conjugated);
  }

  /** Copies a matrix of this shape and kind into this one. */
  void copyFrom(View source) {
    boolean contiguous = rowStride == 1 && source.rowStride == 1 && conjugated == source.conjugated;
    for (int j = 0; j < cols; j++) {
      if (contiguous) {
        System.arraycopy(source.data, source.index(0, j), data, index(0, j), rows * width());
      } else {
        for (int i = 0; i < rows; i++) {
          set(i, j, source.real(i, j), source.imaginary(i, j));
        }
      }
    }
  }

  void clear() {
    for (int j = 0; j < cols; j++) {
      for (int i = 0; i < rows; i++) {
        set(i, j, 0, 0);
      }
    }
  }

  /** Replaces real, contiguous columns x and y with {@code c·x + s·y} and {@code c·y − s·x}. */
  void rotateColumns(int x, int y, double c, double s) {
    int xStart = index(0, x);
    int yStart = index(0, y);
    for (int i = 0; i < rows; i++) {
      double first = data[xStart + i];
      double second = data[yStart + i];
      data[xStart + i] = c * first + s * second;
      data[yStart + i] = c * second - s * first;
    }
  }
}
