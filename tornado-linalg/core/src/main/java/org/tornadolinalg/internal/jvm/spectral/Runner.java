package org.tornadolinalg.internal.jvm.spectral;

import java.util.function.IntConsumer;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** What a decomposition runs on: the device's primitives and threads, and scratch memory. */
record Runner(Workers workers, JvmPrimitives primitives, Scratch scratch) {
  /** Work on the indices {@code first … end - 1}. */
  @FunctionalInterface
  interface Range {
    void run(int first, int end);
  }

  /** A decomposition writes only temporaries, so it may always stop. */
  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new OperationInterruptedException("the thread was interrupted");
    }
  }

  /** Runs the body for each index below {@code count}, in any order and on any thread. */
  void forEach(int count, IntConsumer body) {
    workers.run(count, (index, _) -> body.accept(index));
  }

  /** Shares out indices that each take about as many steps as there are indices. */
  void forRanges(int count, Range body) {
    forRanges(
        count, Math.clamp(count / 64, 1, workers.available() == 1 ? 1 : 2 * workers.count()), body);
  }

  void forRanges(int count, int ranges, Range body) {
    forEach(
        ranges,
        i -> body.run((int) ((long) count * i / ranges), (int) ((long) count * (i + 1) / ranges)));
  }

  /** Sets {@code C = A·B}. */
  void multiply(Block a, Block b, Block c) {
    if (a.cols() == 0) {
      c.clearColumns();
    } else if (c.cols() > 0) {
      primitives.gemm(1, a, b, 0, c, false);
    }
  }
}
