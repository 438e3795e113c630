package org.tornadolinalg.internal.ops.batch;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Val;

/** Exact scaling by powers of two, cheap enough for each row of a tiny matrix. */
final class Scales {
  private Scales() {}

  /** Returns a power of two, by the precision of a model. */
  static Val power(Val model, int single, int twice) {
    return model.number(Math.scalb(1.0, model.dtype().realType() == DType.F32 ? single : twice));
  }

  /**
   * Returns the normal power of two that brings a size nearest to [1, 2). The leading bit comes
   * from two roundings (Rump, Ogita and Oishi, 2008).
   */
  static Val toUnit(Val size) {
    double eps = size.dtype().epsilon();
    Val bounded = size.max(power(size, -126, -1022)).min(power(size, 126, 1022));
    Val room = bounded.greaterThan(1).select(size.number(eps / 4), size.number(1));
    Val spread = bounded.times(room).times(1 / eps + 1);
    return room.div(spread.minus(spread.times(1 - eps / 2)));
  }

  /** Returns 1, or the power of two that takes a size well away from the edge of the range. */
  static Val awayFromEdges(Val size) {
    Val up = size.lessThan(power(size, -70, -900)).select(power(size, 60, 500), size.number(1));
    return size.greaterThan(power(size, 90, 900)).select(power(size, -50, -200), up);
  }

  /** Multiplies by two powers of two, and leaves the range only if the result must. */
  static Val timesBoth(Val x, Val first, Val second) {
    Val cancel = first.lessThan(1).xor(second.lessThan(1));
    return x.times(cancel.select(first.times(second), first))
        .times(cancel.select(first.number(1), second));
  }
}
