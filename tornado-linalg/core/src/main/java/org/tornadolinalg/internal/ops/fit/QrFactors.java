package org.tornadolinalg.internal.ops.fit;

import org.tornadolinalg.DType;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.solve.Pivots;
import org.tornadolinalg.internal.ops.solve.Systems;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * The thin {@code A = Q·R}, with Q formed.
 *
 * @param r triangular if it is square, and otherwise general, with zeros below its diagonal
 */
public record QrFactors(Strided q, Strided r) {
  public static QrFactors of(Operand a) {
    Checks.storable("qr", a);
    Finite.require("qr", a);
    ScaledQr qr = ScaledQr.of(a, a.dtype().floatingType());
    Strided r = qr.unscaledR(1);
    if (!Finite.holds(r)) {
      throw new NonFiniteException(
          "qr: a column of the %s matrix is too long for %s; scale it down"
              .formatted(a.shape(), r.dtype()));
    }
    return new QrFactors(qr.reflectors().thinQ(), r.rows() == r.cols() ? r.as(Structure.UPPER) : r);
  }

  /** Returns the least-squares solution, or for a wide matrix the solution of least norm. */
  public Strided solve(Operand b) {
    Checks.sides("solve", q, b);
    Strided projected = Matmuls.matmul(q.adjoint(), b);
    if (r.rows() == r.cols()) {
      requireFullRank(r);
      Workspaces.substitute(r, projected);
      return projected;
    }
    DType dtype = Workspaces.factorType(r, projected.dtype());
    ScaledQr rows = ScaledQr.of(r.adjoint(), dtype);
    requireFullRank(rows.r());
    return rows.leastNorm(projected);
  }

  private void requireFullRank(Strided triangle) {
    Pivots.ZERO
        .firstOn(triangle)
        .ifPresent(
            index -> {
              throw Systems.singular("solve", q.rows() + "×" + r.cols(), index);
            });
  }
}
