package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** What a matrix and its inverse tell of its singular values: all lie in {@code [lower, upper]}. */
public record SingularBounds(double lower, double upper) {
  /** Takes {@code 1/‖R⁻¹‖_F} and {@code ‖R‖_F} of a matrix scaled near 1, with one host read. */
  public static SingularBounds of(Operand r, Operand inverse) {
    Strided squares = r.engine().vector(r.dtype().realType(), 2);
    Magnitude.sumOfSquaresInto(r, squares.rowRange(0, 1));
    Magnitude.sumOfSquaresInto(inverse, squares.rowRange(1, 2));
    HostArray sums = Scalars.read(squares);
    return new SingularBounds(1 / Math.sqrt(sums.getDouble(1)), Math.sqrt(sums.getDouble(0)));
  }

  /**
   * Returns whether the cut-off provably drops no singular value.
   *
   * @param rounding the relative error of the factorisation, below which the inverse proves nothing
   */
  public boolean clear(Cutoff cutoff, double rounding) {
    return lower > 2 * Math.max(cutoff.at(upper), rounding * upper);
  }
}
