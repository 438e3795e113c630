package org.tornadolinalg.internal.ops.order;

import java.util.function.UnaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;

/** The order of a sort: ascending, NaN last, and the two zeros equal. */
final class Ranking {
  private Ranking() {}

  static Val precedes(Val x, Val y) {
    if (x.dtype() == DType.BOOL && y.dtype() == DType.BOOL) {
      return y.and(x.not());
    }
    return x.lessThan(y).or(y.isNaN().and(x.isNaN().not()));
  }

  /**
   * Returns, by bisection, the first index from {@code from} to below {@code to} at which a test
   * fails that holds for all earlier ones; {@code to} if there is none.
   *
   * @param steps at least {@link #steps} of {@code to - from}
   */
  static Val firstFailing(Builder k, Val from, Val to, Val steps, UnaryOperator<Val> test) {
    Var passed = k.variable(from);
    k.loop(
        steps,
        step -> {
          Val known = passed.get();
          Val leap = k.integer(1).shiftLeft(steps.minus(step).minus(1));
          k.when(
              leap.atMost(to.minus(known)),
              () -> passed.add(test.apply(known.plus(leap).minus(1)).cast(DType.I32).times(leap)));
        });
    return passed.get();
  }

  /** Returns the steps that a bisection of so many indices takes. */
  static int steps(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count);
  }
}
