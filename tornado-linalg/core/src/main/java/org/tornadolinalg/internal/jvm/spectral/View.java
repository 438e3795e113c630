package org.tornadolinalg.internal.jvm.spectral;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;

/**
 * A strided window on real or interleaved complex numbers. The offset and the strides count
 * elements.
 */
record View(
    MemorySegment data,
    boolean complex,
    int offset,
    int rows,
    int cols,
    int rowStride,
    int colStride,
    boolean conjugated) {

  /** Returns a view of a block of double precision that is not conjugated. */
  static View of(Block b) {
    return new View(
        b.data(),
        b.dtype().isComplex(),
        b.offset(),
        b.rows(),
        b.cols(),
        b.rowStride(),
        b.colStride(),
        false);
  }

  /** Returns the doubles that one element takes. */
  int width() {
    return complex ? 2 : 1;
  }

  /** Returns where element (i, j), or its real part, lies among the doubles. */
  long index(int i, int j) {
    return (long) (offset + i * rowStride + j * colStride) * width();
  }

  double get(long index) {
    return data.getAtIndex(JAVA_DOUBLE_UNALIGNED, index);
  }

  void put(long index, double value) {
    data.setAtIndex(JAVA_DOUBLE_UNALIGNED, index, value);
  }

  double real(int i, int j) {
    return get(index(i, j));
  }

  double imaginary(int i, int j) {
    if (!complex) {
      return 0;
    }
    double stored = get(index(i, j) + 1);
    return conjugated ? -stored : stored;
  }

  /** Sets an element. A real matrix ignores the imaginary part. */
  void set(int i, int j, double real, double imaginary) {
    long at = index(i, j);
    put(at, real);
    if (complex) {
      put(at + 1, conjugated ? -imaginary : imaginary);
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
    return new Block(data, dtype, offset, rows, cols, rowStride, colStride, conjugated);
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
        MemorySegment.copy(
            source.data,
            source.index(0, j) * Double.BYTES,
            data,
            index(0, j) * Double.BYTES,
            (long) rows * width() * Double.BYTES);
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
    long xStart = index(0, x);
    long yStart = index(0, y);
    for (int i = 0; i < rows; i++) {
      double first = get(xStart + i);
      double second = get(yStart + i);
      put(xStart + i, c * first + s * second);
      put(yStart + i, c * second - s * first);
    }
  }
}
