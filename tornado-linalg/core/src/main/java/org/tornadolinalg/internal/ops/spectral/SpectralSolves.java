package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.internal.ops.factor.Division;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Search;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** Solves with a decomposition that is at hand. */
public final class SpectralSolves {
  private static final Search.Fault IS_ZERO = (values, i, j) -> values.load(i, j).equalTo(0);

  private SpectralSolves() {}

  /** Returns {@code V·Σ⁺·Uᴴ·B}, the least-squares solution of least norm. */
  public static Strided solve(Svds.Factors svd, Operand b, Tolerance tolerance) {
    Cutoff cutoff = Cutoff.of(tolerance, svd.u().dtype(), svd.u().rows(), svd.v().rows());
    Strided weights = project(svd.u(), b);
    Division.ofRows(weights, Truncation.ofSingularValues(svd.values(), cutoff).kept(), weights);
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
    Division.ofRows(weights, eigh.values(), weights);
    return Matmuls.matmul(eigh.vectors(), weights);
  }

  private static Strided project(Strided basis, Operand b) {
    Checks.sides("solve", basis, b);
    return Matmuls.matmul(basis.adjoint(), b);
  }
}
