package org.tornadolinalg.internal.spi;

/**
 * A launch with all that it needs, kept to be run later.
 *
 * @param rebound whether its buffers and arguments change from one run of a sequence to the next
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
public record Invocation(
    CompiledKernel kernel, Buffer[] buffers, long[] arguments, int[] extents, boolean rebound) {
  public void run() {
    kernel.launch(buffers, arguments, extents);
  }

  public void runInterruptibly() {
    kernel.launchInterruptibly(buffers, arguments, extents);
  }
}
