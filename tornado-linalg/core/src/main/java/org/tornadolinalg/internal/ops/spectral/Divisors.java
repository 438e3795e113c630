package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.factor.Headroom;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Singular values or eigenvalues times a power of two. Those of a finite matrix may themselves be
 * out of range, and a solve must still divide by them.
 */
public record Divisors(Strided values, double factor) {
  /** Takes the values of a scaled matrix, before its scaling is undone in them. */
  static Divisors of(Strided scaledValues, Scaling scaling) {
    DType dtype = scaledValues.dtype();
    boolean extreme = Math.abs(Math.getExponent(scaling.factor())) > -Headroom.lowest(dtype);
    return extreme
        ? new Divisors(Copies.dense(scaledValues, dtype), scaling.factor())
        : new Divisors(scaledValues, 1);
  }

  /** Returns whether they lie in memory of their own, and not in that of the values. */
  public boolean isCopy() {
    return factor != 1;
  }

  Divisors keptBy(Frame frame) {
    return isCopy() ? new Divisors(frame.keep(values), factor) : this;
  }
}
