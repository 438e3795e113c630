package org.tornadolinalg.internal.ops.support;

import java.util.function.UnaryOperator;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;

/**
 * A sum inside one item of a kernel, added in runs whose total is compensated, so that its error
 * does not grow with its length.
 */
public final class LongSum {
  private static final int RUN = 256;

  private LongSum() {}

  /**
   * Returns {@code zero} plus the terms at {@code from}, {@code from + step}, … below the limit.
   */
  public static Val of(
      Builder k, Val from, Val limit, int step, Val zero, UnaryOperator<Val> term) {
    Var total = k.variable(zero);
    Var lost = k.variable(zero);
    boolean rounds = zero.dtype().isFloating();
    k.loop(
        from,
        limit,
        k.integer(RUN * step),
        start -> {
          Var run = k.variable(zero);
          Val end = start.plus(limit.minus(start).min(k.integer(RUN * step)));
          k.loop(start, end, k.integer(step), i -> run.add(term.apply(i)));
          if (rounds) {
            lost.set(new Compensated(total.get(), lost.get()).plus(run.get()).error());
          }
          total.add(run.get());
        });
    return rounds ? new Compensated(total.get(), lost.get()).value() : total.get();
  }
}
