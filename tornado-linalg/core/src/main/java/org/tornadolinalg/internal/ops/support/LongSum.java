package org.tornadolinalg.internal.ops.support;

import java.util.function.UnaryOperator;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;

/** A sum inside one item of a kernel, added in runs so that a long one does not drift in float. */
public final class LongSum {
  private static final int RUN = 256;

  private LongSum() {}

  /**
   * Returns {@code zero} plus the terms at {@code from}, {@code from + step}, … below the limit.
   */
  public static Val of(
      Builder k, Val from, Val limit, int step, Val zero, UnaryOperator<Val> term) {
    Var total = k.variable(zero);
    k.loop(
        from,
        limit,
        k.integer(RUN * step),
        start -> {
          Var run = k.variable(zero);
          Val end = start.plus(limit.minus(start).min(k.integer(RUN * step)));
          k.loop(start, end, k.integer(step), i -> run.add(term.apply(i)));
          total.add(run.get());
        });
    return total.get();
  }
}
