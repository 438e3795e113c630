package org.tornadolinalg.internal.ops.support;

import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** The moduli of a matrix's entries. */
public final class Moduli {
  private static final Kernel MODULI =
      Kernel.perElement(
          "moduli",
          2,
          k -> {
            Mat out = k.operand();
            Mat a = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val x = a.loadWidened(i, j, a.dtype().floatingType());
            out.store(i, j, x.times(k.scalar(out.dtype())).abs());
          });

  private Moduli() {}

  /**
   * Writes {@code |factor·a|} into a general matrix of A's real floating type, and returns that.
   */
  public static Strided write(Operand a, double factor, Strided out) {
    Entrywise.of(MODULI, out, a).reals(factor).run();
    return out;
  }
}
