package org.tornadolinalg.internal.spi;

/** A launch with all that it needs, kept to be run later. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
public record Invocation(CompiledKernel kernel, Buffer[] buffers, long[] arguments, int[] extents) {
  public void run() {
    kernel.launch(buffers, arguments, extents);
  }

  public void runInterruptibly() {
    kernel.launchInterruptibly(buffers, arguments, extents);
  }
}
