package org.tornadolinalg.internal.spi;

/** A kernel that a device can launch on any buffers and sizes. */
public interface CompiledKernel {
  /**
   * Returns how many of a launch's buffers may lie in any slab. A task takes few arguments, so on a
   * device that {@link Tuning#limitsBuffers} the rest are only read, and all lie in one slab.
   */
  static int separateBuffers(int buffers) {
    return buffers <= 14 ? buffers : 9;
  }

  /** Returns how many kernels a device keeps; a launch may need a second one beside its own. */
  static int mostKept() {
    // TornadoVM takes 200 kB of heap for each, so this leaves it about a tenth.
    int byHeap = Math.clamp(Runtime.getRuntime().maxMemory() >> 21, 128, 1024);
    return Math.max(8, Integer.getInteger("tornadolinalg.cache.kernels", byHeap));
  }

  /**
   * Runs the kernel.
   *
   * @param extents the box of an element kernel, or the number of groups; none is 0
   */
  void launch(Buffer[] buffers, long[] arguments, int[] extents);

  /**
   * As {@link #launch}, for one whose results may be thrown away. If it is long and its thread is
   * interrupted, it may stop midway with an {@link
   * org.tornadolinalg.OperationInterruptedException}.
   */
  default void launchInterruptibly(Buffer[] buffers, long[] arguments, int[] extents) {
    launch(buffers, arguments, extents);
  }

  /** Returns the code that the device runs, as far as it can be shown. */
  String source();

  /** Says that the kernel will not be launched again. */
  default void release() {}
}
