package org.tornadolinalg.internal.jvm.spectral;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;

/** Hands out matrices from a launch's scratch memory, as a stack. */
final class Scratch {
  private static final int CACHE_LINE = 64;

  private final MemorySegment memory;
  private long used;

  Scratch(MemorySegment memory) {
    this.memory = memory;
  }

  /** Returns at least what {@link #matrix} takes, for this shape or any smaller one. */
  static long bytes(DType dtype, int rows, int cols) {
    return (rows < 64 ? rows : rows + 16L) * cols * dtype.byteSize() + CACHE_LINE;
  }

  /** Returns a matrix with any contents, stored by columns. */
  Block matrix(DType dtype, int rows, int cols) {
    // Columns that lie a power of two apart compete for the same cache sets.
    int stride = rows % 64 == 0 ? rows + 16 : rows;
    long size = (long) stride * cols * dtype.byteSize();
    Block matrix = new Block(memory.asSlice(used, size), dtype, 0, rows, cols, 1, stride, false);
    used += Math.ceilDiv(size, CACHE_LINE) * CACHE_LINE;
    return matrix;
  }

  Block zeros(DType dtype, int rows, int cols) {
    return matrix(dtype, rows, cols).clearColumns();
  }

  /** Returns the point to which {@link #release} takes the stack back. */
  long mark() {
    return used;
  }

  void release(long mark) {
    used = mark;
  }
}
