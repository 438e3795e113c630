package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A {@link Tolerance} worked out for one matrix: values at or below it count as zero. */
public record Cutoff(double atol, double rtol) {
  /** With no finite largest value there is no cut-off, and every result is NaN. */
  private static final Kernel INVERT =
      Kernel.perElement(
          "invert_above_cutoff",
          1,
          k -> {
            Mat out = k.operand();
            Val x = k.operand().loadWidened(k.index(0), k.integer(0), out.dtype());
            Val size = k.operand().loadWidened(k.index(0), k.integer(0), out.dtype()).abs();
            Val largest = k.operand().load(0);
            Val cutoff = k.scalar(largest.dtype()).max(k.scalar(largest.dtype()).times(largest));
            Val inverse = size.greaterThan(cutoff).select(size.number(1).div(x), size.number(0));
            out.store(k.index(0), largest.isFinite().select(inverse, size.number(Double.NaN)));
          });

  public static Cutoff of(Tolerance tolerance, DType dtype, int rows, int cols) {
    return new Cutoff(tolerance.atol(), tolerance.rtol(dtype, rows, cols));
  }

  public static Cutoff of(Tolerance tolerance, Operand a) {
    return of(tolerance, a.dtype(), a.rows(), a.cols());
  }

  /** Returns the cut-off of the matrix times a positive factor. */
  public Cutoff scaled(double factor) {
    return new Cutoff(atol * factor, rtol);
  }

  public double at(double largest) {
    return Math.max(atol, rtol * largest);
  }

  /** Returns the reciprocals of descending singular values, and 0 for those that are cut. */
  public Strided invert(Strided values) {
    Strided out = values.engine().vector(values.dtype(), values.rows());
    invert(values, values, values, out);
    return out;
  }

  /** Writes the reciprocal of each value whose size is above the cut-off, and 0 for the others. */
  void invert(Operand values, Operand sizes, Strided largest, Strided out) {
    Launch.of(INVERT, out, values, sizes, largest).reals(atol, rtol).over(out.rows());
  }

  /** Counts the descending singular values that are kept. It downloads them. */
  public int rank(Strided values) {
    HostArray host = Scalars.read(values);
    int rank = 0;
    while (rank < host.size() && host.getDouble(rank) > at(host.getDouble(0))) {
      rank++;
    }
    return rank;
  }
}
