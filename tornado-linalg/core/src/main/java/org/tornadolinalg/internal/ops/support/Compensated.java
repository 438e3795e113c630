package org.tornadolinalg.internal.ops.support;

import org.tornadolinalg.internal.kernel.lang.Val;

/**
 * A floating sum beside the rounding errors that it has made. Once the sum is infinite its error is
 * NaN, and is ignored.
 */
public record Compensated(Val sum, Val error) {
  /** Adds a term by Knuth's two-sum, which finds the rounding error exactly. */
  public Compensated plus(Val term) {
    Val next = sum.plus(term);
    Val taken = next.minus(sum);
    Val lost = sum.minus(next.minus(taken)).plus(term.minus(taken));
    return new Compensated(next, error.plus(lost));
  }

  /** Adds another, and moves what it can of the error into the sum, so that it never grows. */
  public Compensated plus(Compensated other) {
    Compensated both = new Compensated(sum, error.plus(other.error)).plus(other.sum);
    Val correction = finiteOrZero(both.error);
    Val next = both.sum.plus(correction);
    return new Compensated(next, correction.minus(next.minus(both.sum)));
  }

  public Compensated times(Val powerOfTwo) {
    return new Compensated(sum.times(powerOfTwo), error.times(powerOfTwo));
  }

  public Val value() {
    return sum.plus(finiteOrZero(error));
  }

  private static Val finiteOrZero(Val x) {
    return x.isComplex()
        ? Val.complex(finiteOrZero(x.real()), finiteOrZero(x.imag()))
        : x.isFinite().select(x, x.number(0));
  }
}
