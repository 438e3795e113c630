package org.tornadolinalg.internal.jvm;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Slab;

/** Off-heap memory of the jvm device. */
final class OffHeapSlab implements Slab {
  private static final int CACHE_LINE = 64;

  private final Arena arena = Arena.ofShared();
  private final MemorySegment memory;

  OffHeapSlab(long bytes) {
    try {
      memory = arena.allocate(bytes, CACHE_LINE);
    } catch (OutOfMemoryError e) {
      arena.close();
      throw new OutOfDeviceMemoryException(
          "the system refused " + bytes + " bytes: " + e.getMessage());
    }
  }

  /** Returns the buffer's memory alone, so that a stray index throws. */
  static MemorySegment memory(Buffer buffer) {
    return ((OffHeapSlab) buffer.slab()).memory.asSlice(buffer.offset(), buffer.bytes());
  }

  @Override
  public void free() {
    arena.close();
  }
}
