package org.tornadolinalg.internal.jvm.spectral;

import java.lang.foreign.MemorySegment;

/** Hands out matrices from a launch's scratch memory, as a stack. */
final class Scratch {
  private static final int CACHE_LINE = 64;

  private final MemorySegment memory;
  private long used;

  Scratch(MemorySegment memory) {
    this.memory = memory;
  }

  /** Returns at least what {@link #zeros} takes, for this shape or any smaller one. */
  static long bytes(int rows, int cols, boolean complex) {
    return (rows < 64 ? rows : rows + 8L) * cols * Double.BYTES * (complex ? 2 : 1) + CACHE_LINE;
  }

  /** Returns a zero matrix, stored by columns. */
  View zeros(int rows, int cols, boolean complex) {
    // Columns that lie a power of two apart compete for the same cache sets.
    int stride = rows % 64 == 0 ? rows + 8 : rows;
    long size = (long) stride * cols * Double.BYTES * (complex ? 2 : 1);
    MemorySegment data = memory.asSlice(used, size).fill((byte) 0);
    used += Math.ceilDiv(size, CACHE_LINE) * CACHE_LINE;
    return new View(data, complex, 0, rows, cols, 1, stride, false);
  }

  /** Returns the point to which {@link #release} takes the stack back. */
  long mark() {
    return used;
  }

  void release(long mark) {
    used = mark;
  }
}
