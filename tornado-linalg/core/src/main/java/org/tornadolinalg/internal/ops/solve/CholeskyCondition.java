package org.tornadolinalg.internal.ops.solve;

import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Randoms;
import org.tornadolinalg.internal.ops.factor.Division;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.reduce.Reductions;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Finds a Cholesky factor that exists only by the luck of rounding. The error of a solution follows
 * the condition of {@code L·Lᴴ} scaled to a unit diagonal (van der Sluis, 1969), which inverse
 * iteration estimates in O(n²).
 */
public final class CholeskyCondition {
  private static final long SEED = 1;

  /** A nearly singular matrix with a unit diagonal has a norm of about this, or more. */
  private static final double LEAST_NORM = 2;

  private CholeskyCondition() {}

  /** Refuses a factor with which no digit of a solution could be right. */
  public static void require(Operand lower) {
    if (lower instanceof Product product) {
      product.factors().forEach(factor -> require(factor, lower));
    } else {
      require(lower, lower);
    }
  }

  private static void require(Operand factor, Operand whole) {
    if (factor.isEmpty() || factor.structure() == Structure.DIAGONAL) {
      return;
    }
    try (Frame _ = factor.engine().frame()) {
      Strided lower = (Strided) factor;
      Strided deviations = Norms.two(lower, Along.ACROSS);
      double condition = LEAST_NORM * normOfInverse(lower, deviations);
      if (!Survey.leavesDigits(condition, lower.dtype())) {
        throw Systems.nearlySingular(
            "solve", lower, whole, lower.dtype(), condition, weakest(lower, deviations));
      }
    }
  }

  private static double normOfInverse(Strided lower, Strided deviations) {
    Strided x = Randoms.normal(lower.engine().vector(lower.dtype(), lower.rows()), SEED);
    double rough = quotient(lower, deviations, x);
    // A random vector has about 1/n of its square along any one direction.
    if (rough * lower.rows() < Math.pow(lower.dtype().epsilon(), -0.5)) {
      return rough;
    }
    Workspaces.substitute(lower.adjoint(), x);
    Matmuls.scaleRows(deviations, x, x);
    return quotient(lower, deviations, x);
  }

  /** Overwrites x with {@code L⁻¹·D·x}, and returns by how much its square has grown. */
  private static double quotient(Strided lower, Strided deviations, Strided x) {
    double before = length(x);
    Matmuls.scaleRows(deviations, x, x);
    Workspaces.substitute(lower, x);
    double growth = length(x) / before;
    return Double.isNaN(growth) ? Double.POSITIVE_INFINITY : growth * growth;
  }

  private static double length(Strided x) {
    return Scalars.readDouble(Norms.two(x, Along.WHOLE));
  }

  private static int weakest(Strided lower, Strided deviations) {
    Strided shares = Norms.two(lower.storedDiagonal(), Along.ACROSS);
    Division.ofRows(shares, deviations, shares);
    return (int) Scalars.read(Reductions.argmin(shares, Along.WHOLE)).getLong(0);
  }
}
