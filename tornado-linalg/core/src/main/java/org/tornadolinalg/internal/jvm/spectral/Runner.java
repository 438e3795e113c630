package org.tornadolinalg.internal.jvm.spectral;

import java.util.function.IntConsumer;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** Runs products and loops: small ones in place, large ones on the device's GEMM and threads. */
final class Runner {
  /** Multiply-adds up to which plain loops finish before GEMM has started. */
  private static final int SMALL_PRODUCT = 512;

  private static final int INDICES_PER_TASK = 32;

  final Scratch scratch;

  private final Workers workers;
  private final JvmPrimitives primitives;

  Runner(Workers workers, JvmPrimitives primitives, Scratch scratch) {
    this.scratch = scratch;
    this.workers = workers;
    this.primitives = primitives;
  }

  /** A decomposition writes only temporaries, so it may always stop. */
  static void checkInterrupt() {
    if (Thread.currentThread().isInterrupted()) {
      throw new OperationInterruptedException(
          "the thread was interrupted during a singular value or eigenvalue decomposition");
    }
  }

  /** Runs the body for each index below {@code count}, in any order and on any thread. */
  void forEach(int count, IntConsumer body) {
    if (count <= INDICES_PER_TASK) {
      runRange(0, count, body);
      return;
    }
    workers.run(
        Math.ceilDiv(count, INDICES_PER_TASK),
        (task, _) ->
            runRange(
                task * INDICES_PER_TASK, Math.min(count, (task + 1) * INDICES_PER_TASK), body));
  }

  private static void runRange(int from, int to, IntConsumer body) {
    for (int i = from; i < to; i++) {
      body.accept(i);
    }
  }

  /** Sets {@code C = A·B}. */
  void multiply(View a, View b, View c) {
    gemm(1, a, b, false, c);
  }

  /** Sets {@code C = C − A·B}. */
  void subtractProduct(View a, View b, View c) {
    if (a.cols() > 0) {
      gemm(-1, a, b, true, c);
    }
  }

  private void gemm(double sign, View a, View b, boolean accumulate, View c) {
    if ((long) c.rows() * c.cols() * a.cols() > SMALL_PRODUCT) {
      primitives.gemm(sign, a.toBlock(), b.toBlock(), accumulate ? 1 : 0, c.toBlock(), false);
    } else {
      SmallProducts.multiply(sign, a, b, accumulate, c);
    }
  }
}
