package org.tornadolinalg.internal.jvm.spectral;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;

/** Moves numbers between a device's blocks, of any floating type, and doubles in scratch memory. */
final class BlockCopies {
  /** Rows moved together, so that both sides of a transposition use whole cache lines. */
  private static final int STRIP = 8;

  private BlockCopies() {}

  static View load(Scratch scratch, Block source) {
    boolean complex = source.dtype().isComplex();
    boolean single = isSingle(source);
    double sign = source.conjugated() ? -1 : 1;
    View target = scratch.zeros(source.rows(), source.cols(), complex);
    for (int top = 0; top < source.rows(); top += STRIP) {
      int bottom = Math.min(source.rows(), top + STRIP);
      for (int j = 0; j < source.cols(); j++) {
        for (int i = top; i < bottom; i++) {
          long at = element(source, i, j) * target.width();
          double imaginary = complex ? sign * read(source.data(), single, at + 1) : 0;
          target.set(i, j, read(source.data(), single, at), imaginary);
        }
      }
    }
    return target;
  }

  /** Writes {@code source} to the columns of {@code target} that start at {@code firstCol}. */
  static void store(View source, Block target, int firstCol) {
    boolean single = isSingle(target);
    for (int left = 0; left < source.cols(); left += STRIP) {
      int right = Math.min(source.cols(), left + STRIP);
      for (int i = 0; i < source.rows(); i++) {
        for (int j = left; j < right; j++) {
          long at = element(target, i, firstCol + j) * source.width();
          write(target.data(), single, at, source.real(i, j));
          if (source.complex()) {
            write(target.data(), single, at + 1, source.imaginary(i, j));
          }
        }
      }
    }
  }

  /** Writes {@code values[order[i]]} to row i of a real column. */
  static void store(double[] values, int[] order, Block target) {
    boolean single = isSingle(target);
    for (int i = 0; i < order.length; i++) {
      write(target.data(), single, element(target, i, 0), values[order[i]]);
    }
  }

  private static boolean isSingle(Block block) {
    return block.dtype().realType() == DType.F32;
  }

  private static long element(Block block, int i, int j) {
    return block.offset() + (long) i * block.rowStride() + (long) j * block.colStride();
  }

  private static double read(MemorySegment data, boolean single, long at) {
    return single
        ? data.getAtIndex(JAVA_FLOAT_UNALIGNED, at)
        : data.getAtIndex(JAVA_DOUBLE_UNALIGNED, at);
  }

  private static void write(MemorySegment data, boolean single, long at, double value) {
    if (single) {
      data.setAtIndex(JAVA_FLOAT_UNALIGNED, at, (float) value);
    } else {
      data.setAtIndex(JAVA_DOUBLE_UNALIGNED, at, value);
    }
  }
}
