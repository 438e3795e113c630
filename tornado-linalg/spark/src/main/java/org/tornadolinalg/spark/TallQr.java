package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.rank;

import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Scope;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.Triangular;

/** {@code A = Q·R} for a matrix of full column rank. R's diagonal is positive. */
public final class TallQr implements AutoCloseable {
  private final TallMatrix q;
  private final Dense r;

  private TallQr(TallMatrix q, Dense r) {
    this.q = q;
    this.r = r;
  }

  /** {@code A·R⁻¹} is orthonormal only to eps times the condition number, so it is factored too. */
  static TallQr of(TallMatrix a, Device device) {
    try (Scope scope = device.scope()) {
      Piece first = a.triangle(device);
      Dense firstR = first.table.upload(device);
      requireFullRank(firstR, first.rows);
      TallMatrix rough = a.then(new Step.Over(first.table));
      Table second = rough.triangle(device).table;
      return new TallQr(
          rough.then(new Step.Over(second)),
          scope.keep(matmul(second.upload(device).upper(), firstR)));
    }
  }

  private static void requireFullRank(Dense r, long rows) {
    Dense lengths =
        map(length -> length.max(Double.MIN_NORMAL), norm(r, Norm.TWO, Axis.DOWN).asRow());
    double cutoff = TallSvd.relativeCutoff(Tolerance.DEFAULT, rows, r.cols());
    int rank = rank(divide(r, lengths), Tolerance.relative(cutoff));
    if (rank < r.cols()) {
      throw new SingularMatrixException(
          "qr: the %d×%d matrix has rank %d, so its rows do not determine Q; r and svd take such matrices"
              .formatted(rows, r.cols(), rank),
          rank);
    }
  }

  /** Returns Q, whose columns are orthonormal. It remains usable after {@link #close}. */
  public TallMatrix q() {
    return q;
  }

  /** Returns a view of R. */
  public Triangular r() {
    return r.upper();
  }

  /** Frees R on the driver's device. */
  @Override
  public void close() {
    r.close();
  }
}
