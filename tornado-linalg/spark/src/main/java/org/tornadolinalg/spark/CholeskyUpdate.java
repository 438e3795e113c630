package org.tornadolinalg.spark;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.solve;

import java.util.Arrays;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Scope;

/**
 * Adds rows B to a triangular factor R without reflections. With {@code W = B·R⁻¹} and {@code CᵀC =
 * I + WᵀW}, the new factor is {@code C·R}.
 *
 * <p>The matrix that Cholesky sees has no eigenvalue below 1, and rows are taken only while its
 * trace is a small multiple of n. So it is well conditioned however bad R is, and the errors are
 * those of Householder's method: nothing ill conditioned is ever squared.
 */
final class CholeskyUpdate {
  /** The mean of the diagonal of {@code WᵀW} that one part may have, and that ends an update. */
  private static final double MOST_GROWTH = 4;

  /** Up to this mean variance inflation, the columns are as good as orthogonal. */
  private static final double MOST_INFLATION = 8;

  /** Within this factor of 1, a column's square neither overflows nor loses digits. */
  private static final double SAFE_LENGTH = 1e100;

  private final Table r;
  private final int cols;

  /** Whether R is so well conditioned that {@code BᵀB} may be summed, and divided by R once. */
  private final boolean dividesLast;

  /** What each entry on the diagonal of the sum adds to its growth. */
  private final double[] weights;

  private final Table sum;
  private double growth;

  /** R is square, with no zero on its diagonal. */
  CholeskyUpdate(Table r, Device device) {
    this.r = r;
    cols = r.cols();
    sum = Table.zeros(cols, cols);
    weights = new double[cols];
    DeviceMatrix upper = r.upload(device).upper();
    double[] lengths = norm(upper, Norm.TWO, Axis.DOWN).toDoubleArray();
    double[] inverseLengths = norm(inv(upper), Norm.TWO, Axis.ACROSS).toDoubleArray();
    double inflation = 0;
    for (int j = 0; j < cols; j++) {
      inflation += Math.pow(lengths[j] * inverseLengths[j], 2);
    }
    dividesLast =
        inflation <= MOST_INFLATION * cols
            && Arrays.stream(lengths).allMatch(x -> x < SAFE_LENGTH && x > 1 / SAFE_LENGTH);
    for (int j = 0; j < cols; j++) {
      weights[j] = dividesLast ? inverseLengths[j] * inverseLengths[j] / inflation : 1.0 / cols;
    }
  }

  /** Takes the rows, unless they are so unlike the earlier ones that digits would be lost. */
  boolean tryAdd(DeviceMatrix rows) {
    try (Scope _ = rows.device().scope()) {
      DeviceMatrix w = dividesLast ? rows : new Step.Over(r).apply(rows);
      Table gram = Table.of(matmul(w.transpose(), w));
      double added = 0;
      for (int j = 0; j < cols; j++) {
        added += gram.get(j, j) * weights[j];
      }
      boolean safe = added <= MOST_GROWTH; // Not so if W has overflowed.
      if (safe) {
        sum.add(gram);
        growth += added;
      }
      return safe;
    }
  }

  boolean isFull() {
    return growth >= MOST_GROWTH;
  }

  /** Returns the factor of the old rows and the new. */
  Table result(Device device) {
    if (growth == 0) {
      return r;
    }
    try (Scope _ = device.scope()) {
      DeviceMatrix upper = r.upload(device).upper();
      DeviceMatrix gram = sum.upload(device);
      if (dividesLast) {
        gram = solve(upper.transpose(), solve(upper.transpose(), gram).transpose());
      }
      DeviceMatrix c = cholesky(plus(gram, device.identity(F64, cols)).hermitian()).upper();
      // At this size the dense product is the faster one.
      return Table.of(matmul(c.toDense(), upper.toDense()));
    }
  }
}
