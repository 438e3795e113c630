package org.tornadolinalg.internal.jvm.simd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Order;
import org.tornadolinalg.internal.spi.Strides;

/** A routine's operand, once its buffer has been resolved. A complex element is two numbers. */
public final class Block extends Strides<Block> {
  private final MemorySegment data;
  private final DType dtype;

  public Block(
      MemorySegment data,
      DType dtype,
      int offset,
      int rows,
      int cols,
      int rowStride,
      int colStride,
      boolean conjugate) {
    super(offset, rows, cols, rowStride, colStride, conjugate, Order.SCATTERED);
    this.data = data;
    this.dtype = dtype;
  }

  @Override
  public Block view(int first, int height, int width, int down, int across, Order by) {
    return new Block(data, dtype, first, height, width, down, across, conjugate);
  }

  public MemorySegment data() {
    return data;
  }

  public DType dtype() {
    return dtype;
  }

  /** Returns how many numbers make one element. */
  public int parts() {
    return dtype == DType.C64 || dtype == DType.C128 ? 2 : 1;
  }

  public boolean isSingle() {
    return dtype == DType.F32 || dtype == DType.C64;
  }

  /** Returns the index of the first number of an element. */
  public long index(int row, int col) {
    return (offset + (long) row * rowStride + (long) col * colStride) * parts();
  }

  /** Returns whether walking along a row takes the shorter steps through memory. */
  public boolean storedByRows() {
    return rows == 1 || (cols > 1 && Math.abs(colStride) <= Math.abs(rowStride));
  }

  /** Returns whether each row is one run of native memory, which loops can read in place. */
  boolean hasNativeRows() {
    return colStride == 1 && data.isNative();
  }

  public Block conjugatedIf(boolean flip) {
    return flip
        ? new Block(data, dtype, offset, rows, cols, rowStride, colStride, !conjugate)
        : this;
  }

  /** Returns the diagonal of a square matrix, as a column. */
  Block mainDiagonal() {
    return view(offset, rows, 1, rowStride + colStride, 1, Order.SCATTERED);
  }

  public Block adjoint() {
    return transposed().conjugatedIf(parts() == 2);
  }

  /** Zeroes a matrix whose columns are contiguous, and returns it. */
  public Block clearColumns() {
    long bytes = (long) rows * dtype.byteSize();
    boolean whole = colStride == rows;
    for (int j = 0; j < (whole ? 1 : cols); j++) {
      data.asSlice(byteOffset(j), whole ? bytes * cols : bytes).fill((byte) 0);
    }
    return this;
  }

  /** Copies a contiguous column to one of another matrix of this type and height. */
  public void copyColumn(int col, Block target, int targetCol) {
    long bytes = (long) rows * dtype.byteSize();
    MemorySegment.copy(data, byteOffset(col), target.data, target.byteOffset(targetCol), bytes);
  }

  private long byteOffset(int col) {
    return (offset + (long) col * colStride) * dtype.byteSize();
  }

  /** Returns an entry's real part. Single entries are slow: loops move whole rows. */
  public double real(int row, int col) {
    return number(index(row, col));
  }

  /** Returns an entry's imaginary part as it is stored, which is 0 in a real matrix. */
  public double imaginary(int row, int col) {
    return parts() == 2 ? number(index(row, col) + 1) : 0;
  }

  private double number(long at) {
    return isSingle()
        ? data.getAtIndex(JAVA_FLOAT_UNALIGNED, at)
        : data.getAtIndex(JAVA_DOUBLE_UNALIGNED, at);
  }

  /** Sets an entry as it is stored. A real matrix ignores the imaginary part. */
  public void set(int row, int col, double real, double imaginary) {
    put(index(row, col), real);
    if (parts() == 2) {
      put(index(row, col) + 1, imaginary);
    }
  }

  private void put(long at, double value) {
    if (isSingle()) {
      data.setAtIndex(JAVA_FLOAT_UNALIGNED, at, (float) value);
    } else {
      data.setAtIndex(JAVA_DOUBLE_UNALIGNED, at, value);
    }
  }
}
