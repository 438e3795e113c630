package org.tornadolinalg.internal.ops.factor;

import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.support.Entrywise;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** Solves with a diagonal matrix. It divides, since a reciprocal rounds, and may overflow. */
public final class Division {
  private static final Kernel DIVIDE =
      Kernel.perElement(
          "divide_rows",
          2,
          k -> {
            Mat out = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val dividend = k.operand().loadWidened(i, j, out.dtype());
            Val divisor = k.operand().loadWidened(i, j, out.dtype());
            out.store(i, j, divisor.equalTo(0).select(dividend.times(0), dividend.div(divisor)));
          });

  private Division() {}

  /**
   * Writes each row of B over its entry of a vector, and returns {@code out}, which may be B. A
   * zero stands for a value that was cut off: its row is multiplied by 0.
   */
  public static Strided ofRows(Operand b, Operand divisors, Strided out) {
    Entrywise.of(DIVIDE, out, b, divisors.broadcast(b.rows(), b.cols())).run();
    return out;
  }
}
