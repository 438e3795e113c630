package org.tornadolinalg.spark;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.svd;

import java.util.Arrays;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;
import org.tornadolinalg.Svd;
import org.tornadolinalg.Tolerance;

/**
 * The k leading terms of {@code A = U·Σ·Vᵀ}. Each column of V has its largest entry positive, so
 * the signs do not depend on the partitions.
 */
public final class TallSvd implements AutoCloseable {
  private final TallMatrix u;
  private final DeviceVector values;
  private final Dense v;

  private TallSvd(TallMatrix u, DeviceVector values, Dense v) {
    this.u = u;
    this.values = values;
    this.v = v;
  }

  /**
   * {@code A·V·Σ⁻¹} is orthonormal only to eps times the condition number. A second pass factors
   * that, as it is rounded, and what it finds goes into one more product.
   */
  static TallSvd of(TallMatrix a, Device device, int most, Tolerance tolerance) {
    try (Scope scope = device.scope()) {
      Piece top = a.triangle(device);
      Svd first = svd(top.table.upload(device));
      double[] all = first.singularValues().toDoubleArray();
      double rtol = relativeCutoff(tolerance, top.rows, a.cols());
      double cutoff = Math.max(tolerance.atol(), all.length == 0 ? 0 : rtol * all[0]);
      Range kept =
          Range.of(0, (int) Arrays.stream(all).filter(s -> s > cutoff).limit(most).count());
      Dense v = first.v().slice(Range.all(), kept);
      DeviceVector values = first.singularValues().slice(kept);

      TallMatrix rough = a.times(divide(v, values.asRow()));
      DeviceMatrix r = rough.r(device);
      Svd second = svd(matmul(r, values.asDiagonal()));
      Dense right = matmul(v, second.v());
      Diagonal signs = Signs.ofColumns(right);
      return new TallSvd(
          rough.times(matmul(solve(r, second.u()), signs)),
          scope.keep(second.singularValues()),
          scope.keep(matmul(right, signs)));
    }
  }

  static double relativeCutoff(Tolerance tolerance, long rows, int cols) {
    return tolerance.rtol(F64, (int) Math.min(rows, Integer.MAX_VALUE), cols);
  }

  /** Returns the rows×k left singular vectors. They remain usable after {@link #close}. */
  public TallMatrix u() {
    return u;
  }

  /** Returns a view of the k singular values, which descend. */
  public DeviceVector singularValues() {
    return values.slice(Range.all());
  }

  /** Returns a view of the cols×k right singular vectors. */
  public Dense v() {
    return v.slice(Range.all(), Range.all());
  }

  /** Frees its arrays on the driver's device. */
  @Override
  public void close() {
    values.close();
    v.close();
  }
}
