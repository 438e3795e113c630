package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A {@link Tolerance} worked out for one matrix: values at or below it count as zero. */
public record Cutoff(double atol, double rtol) {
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

  /** Counts the descending singular values that are kept. It downloads them. */
  public int rank(Strided values) {
    return rank(Scalars.read(values));
  }

  /** Compares in the values' own precision, as {@link Truncation} must, so that the two agree. */
  int rank(HostArray values) {
    if (values.size() == 0) {
      return 0;
    }
    double largest = values.getDouble(0);
    double cutoff =
        values.dtype() == DType.F32
            ? Math.max((float) atol, (float) rtol * (float) largest)
            : at(largest);
    int rank = 0;
    while (rank < values.size() && values.getDouble(rank) > cutoff) {
      rank++;
    }
    return rank;
  }
}
