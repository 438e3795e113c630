package org.tornadolinalg.internal.jvm.simd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.tornadolinalg.DType;

/** A block with numbers around it, read and written one element at a time. */
record Sample(Block block) {
  /** Random values, stored by rows or columns, with gaps, steps and reversals now and then. */
  static Sample random(Random random, DType dtype, int rows, int cols, boolean mayConjugate) {
    boolean byRows = random.nextBoolean();
    int step = random.nextInt(6) == 0 ? 2 : 1;
    int pitch = (byRows ? cols : rows) * step + (random.nextBoolean() ? 0 : 3);
    int rowStride = (byRows ? pitch : step) * (random.nextInt(5) == 0 ? -1 : 1);
    int colStride = (byRows ? step : pitch) * (random.nextInt(5) == 0 ? -1 : 1);
    int margin = random.nextInt(3);
    int offset =
        margin + Math.max(0, -rowStride * (rows - 1)) + Math.max(0, -colStride * (cols - 1));
    int size = 2 * margin + Math.abs(rowStride) * (rows - 1) + Math.abs(colStride) * (cols - 1) + 1;
    boolean conjugated = mayConjugate && random.nextBoolean();
    Sample sample =
        new Sample(
            new Block(
                allocate(dtype, size),
                dtype,
                offset,
                rows,
                cols,
                rowStride,
                colStride,
                conjugated));
    for (long i = 0; i < (long) size * sample.parts(); i++) {
      sample.setNumber(i, random.nextDouble(-1, 1));
    }
    return sample;
  }

  /** Contiguous rows that hold one value. */
  static Sample filled(DType dtype, int rows, int cols, double re, double im) {
    Sample sample =
        new Sample(new Block(allocate(dtype, rows * cols), dtype, 0, rows, cols, cols, 1, false));
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < cols; j++) {
        sample.set(i, j, re, im);
      }
    }
    return sample;
  }

  /** Contiguous, Hermitian and positive definite. */
  static Sample definite(Random random, DType dtype, int n) {
    Sample a = filled(dtype, n, n, n + 1, 0);
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        a.set(i, j, random.nextDouble(-1, 1), random.nextDouble(-1, 1));
        a.set(j, i, a.re(i, j), -a.im(i, j));
      }
    }
    return a;
  }

  private static MemorySegment allocate(DType dtype, long elements) {
    return Arena.ofAuto().allocate(elements * dtype.byteSize(), 8);
  }

  Sample copy() {
    Block b = block;
    MemorySegment data = Arena.ofAuto().allocate(b.data().byteSize(), 8).copyFrom(b.data());
    return new Sample(
        new Block(
            data,
            b.dtype(),
            b.offset(),
            b.rows(),
            b.cols(),
            b.rowStride(),
            b.colStride(),
            b.conjugate()));
  }

  Sample transposed() {
    Block b = block;
    return new Sample(
        new Block(
            b.data(),
            b.dtype(),
            b.offset(),
            b.cols(),
            b.rows(),
            b.colStride(),
            b.rowStride(),
            b.conjugate()));
  }

  Block onHeap() {
    Block b = block;
    return new Block(
        MemorySegment.ofArray(b.data().toArray(JAVA_DOUBLE)),
        b.dtype(),
        b.offset(),
        b.rows(),
        b.cols(),
        b.rowStride(),
        b.colStride(),
        b.conjugate());
  }

  byte[] bytes() {
    return block.data().toArray(JAVA_BYTE);
  }

  double re(int i, int j) {
    return number(index(i, j));
  }

  double im(int i, int j) {
    return parts() == 1 ? 0 : number(index(i, j) + 1) * (block.conjugate() ? -1 : 1);
  }

  void set(int i, int j, double re, double im) {
    setNumber(index(i, j), re);
    if (parts() == 2) {
      setNumber(index(i, j) + 1, block.conjugate() ? -im : im);
    }
  }

  /** Returns the rows, each as interleaved complex values. */
  double[][] toRows() {
    double[][] rows = new double[block.rows()][2 * block.cols()];
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < block.cols(); j++) {
        rows[i][2 * j] = re(i, j);
        rows[i][2 * j + 1] = im(i, j);
      }
    }
    return rows;
  }

  /** Returns the largest difference in all of memory, so that a stray write shows too. */
  double distance(Sample other) {
    double largest = 0;
    for (long i = 0; i < block.data().byteSize() / block.dtype().realType().byteSize(); i++) {
      largest = Math.max(largest, Math.abs(number(i) - other.number(i)));
    }
    return largest;
  }

  private int parts() {
    return block.dtype().isComplex() ? 2 : 1;
  }

  private long index(int i, int j) {
    return (block.offset() + (long) i * block.rowStride() + (long) j * block.colStride()) * parts();
  }

  private double number(long index) {
    return block.dtype().realType() == DType.F32
        ? block.data().getAtIndex(JAVA_FLOAT, index)
        : block.data().getAtIndex(JAVA_DOUBLE, index);
  }

  private void setNumber(long index, double value) {
    if (block.dtype().realType() == DType.F32) {
      block.data().setAtIndex(JAVA_FLOAT, index, (float) value);
    } else {
      block.data().setAtIndex(JAVA_DOUBLE, index, value);
    }
  }
}
