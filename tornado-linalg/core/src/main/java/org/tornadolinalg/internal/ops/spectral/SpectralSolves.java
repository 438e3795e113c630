package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Householder;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Entrywise;
import org.tornadolinalg.internal.ops.support.Search;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** What follows from a decomposition that is at hand. */
public final class SpectralSolves {
  private static final Search.Fault IS_ZERO = (values, i, j) -> values.load(i, j).equalTo(0);

  private static final Kernel DIVIDE_ROWS =
      Kernel.perElement(
          "divide_rows",
          2,
          k -> {
            Mat x = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            x.store(i, j, x.load(i, j).div(k.operand().load(i, j)));
          });

  private static final Kernel CONDITION =
      Kernel.perElement(
          "condition_number",
          1,
          k -> {
            Mat out = k.operand();
            Mat values = k.operand();
            Val smallest = values.load(values.rows().minus(1));
            Val infinity = smallest.number(Double.POSITIVE_INFINITY);
            out.store(0, smallest.equalTo(0).select(infinity, values.load(0).div(smallest)));
          });

  private SpectralSolves() {}

  /** Returns {@code V·Σ⁺·Uᴴ·B}, the least-squares solution of least norm. */
  public static Strided solve(Svds.Factors svd, Operand b, Tolerance tolerance) {
    Cutoff cutoff = Cutoff.of(tolerance, svd.u().dtype(), svd.u().rows(), svd.v().rows());
    Strided weights = project(svd.u(), b);
    Matmuls.scaleRows(cutoff.invert(svd.values()), weights, weights);
    return Matmuls.matmul(svd.v(), weights);
  }

  /** Returns {@code V·Λ⁻¹·Vᴴ·B}. */
  public static Strided solve(Eighs.Factors eigh, Operand b) {
    Strided weights = project(eigh.vectors(), b);
    int zero = weights.rows() == 0 ? 0 : Search.first(eigh.values(), IS_ZERO);
    if (zero < weights.rows()) {
      throw new SingularMatrixException(
          "solve: eigenvalue " + zero + " is 0, so the matrix is singular; use lstsq", zero);
    }
    Entrywise.of(DIVIDE_ROWS, weights, eigh.values().broadcast(weights.rows(), weights.cols()))
        .run();
    return Matmuls.matmul(eigh.vectors(), weights);
  }

  private static Strided project(Strided basis, Operand b) {
    Checks.sides("solve", basis, b);
    return Matmuls.matmul(basis.adjoint(), b);
  }

  /** Returns the largest of descending singular values over the smallest. */
  public static Strided condition(Strided values) {
    if (values.isEmpty()) {
      throw new ShapeException("cond: an empty matrix has no singular values");
    }
    Strided out = values.engine().vector(values.dtype(), 1);
    Launch.of(CONDITION, out, values).over(1);
    return out;
  }

  /** Returns an orthonormal basis of what the kept right singular vectors do not span. */
  public static Strided nullspace(Operand a, Tolerance tolerance) {
    Engine engine = a.engine();
    Svds.Factors svd = Svds.thin(a);
    int n = a.cols();
    int rank = Cutoff.of(tolerance, a).rank(svd.values());
    Strided kept = engine.matrixByColumns(svd.v().dtype(), n, rank);
    Copies.write(svd.v().columnRange(0, rank), kept);
    Strided basis = Fills.zeros(engine.matrix(kept.dtype(), n, n - rank));
    Fills.identity(basis.rowRange(rank, n));
    Householder.factor(kept).applyQ(basis);
    return basis;
  }
}
