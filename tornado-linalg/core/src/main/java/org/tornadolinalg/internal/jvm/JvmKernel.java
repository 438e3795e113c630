package org.tornadolinalg.internal.jvm;

import java.lang.foreign.MemorySegment;

/** What a lowered kernel implements. An instance serves one thread: it holds a group's memory. */
interface JvmKernel {
  /**
   * Runs the items, or groups, of a box.
   *
   * @param box for each dimension, its first index and its limit
   */
  void run(MemorySegment[] buffers, long[] arguments, int[] box);
}
