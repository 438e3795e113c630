package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.ops.solve.Fits;

/** The X of least norm among those that minimise {@code ‖A·X - B‖}. */
public final class LeastSquares extends DeviceResult {
  private final DeviceArray solution;
  private final int rank;
  private final DeviceScalar residualNorm;

  LeastSquares(Results out, int dimensions, Fits.Fit fit) {
    solution = out.array(dimensions, fit.solution());
    rank = fit.rank();
    residualNorm = out.scalar(fit.residualNorm());
  }

  /** Returns a view of X: a {@link DeviceVector} or a {@link DeviceMatrix}, as B was. */
  public DeviceArray solution() {
    return solution instanceof DeviceMatrix
        ? DeviceMatrix.of(solution.view(), solution.operand)
        : new DeviceVector(solution.view(), solution.operand);
  }

  /** Returns the rank that A was taken to have. */
  public int rank() {
    return rank;
  }

  /** Returns {@code ‖A·X - B‖}; for many right-hand sides, the Frobenius norm of them all. */
  public DeviceScalar residualNorm() {
    return new DeviceScalar(residualNorm.view(), residualNorm.operand);
  }

  @Override
  List<? extends DeviceArray> arrays() {
    return List.of(solution, residualNorm);
  }
}
