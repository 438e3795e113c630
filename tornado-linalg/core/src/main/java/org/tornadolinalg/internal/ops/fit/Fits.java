package org.tornadolinalg.internal.ops.fit;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Division;
import org.tornadolinalg.internal.ops.factor.Headroom;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.factor.Substitution;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Krons;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.FactorScales;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.reduce.Reductions;
import org.tornadolinalg.internal.ops.solve.Overflows;
import org.tornadolinalg.internal.ops.solve.Pivots;
import org.tornadolinalg.internal.ops.spectral.Cutoff;
import org.tornadolinalg.internal.ops.spectral.SingularBounds;
import org.tornadolinalg.internal.ops.spectral.Svds;
import org.tornadolinalg.internal.ops.spectral.Truncation;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/** Least squares of least norm: by QR where A has full rank, and otherwise by the SVD. */
public final class Fits {

  /** Within this power of two of 1, no singular value that matters leaves the range of a float. */
  private static final int SAFE_EXPONENT = 60;

  /** Refinement is no matrix product, so for more right-hand sides it would outweigh the QR. */
  private static final int MOST_REFINED_SIDES = 8;

  /** The share of the digits that may be at risk in a fit that is not refined. */
  private static final double UNREFINED_RISK = 0.25;

  /** A solution, the rank that it assumes, and the Frobenius norm of its residual. */
  public record Fit(Strided solution, int rank, Strided residualNorm) {}

  /** The residual is one that was found on the way. */
  private record Solution(Strided x, int rank, Optional<Strided> residual) {
    Solution(Strided x, int rank) {
      this(x, rank, Optional.empty());
    }
  }

  private final Operand a;
  private final Operand b;
  private final DType resultType;
  private final DType factorType;
  private final Cutoff cutoff;

  /** Whether the rank is first judged with each column scaled to length 1. */
  private final boolean ignoresColumnScales;

  private Fits(Operand a, Operand b, Tolerance tolerance) {
    this.a = a;
    this.b = b;
    resultType = a.dtype().promote(b.dtype()).floatingType();
    factorType = Workspaces.factorType(a, resultType);
    DType precision = a.dtype().isFloating() ? a.dtype() : factorType;
    cutoff = Cutoff.of(tolerance, precision, a.rows(), a.cols());
    ignoresColumnScales = tolerance.isDefault() && a.rows() >= a.cols();
  }

  /** Returns the fit in new memory. Its solution is diagonal if both operands are. */
  public static Fit lstsq(Operand a, Operand b, Tolerance tolerance) {
    Checks.sides(a, b);
    if (a.structure() == Structure.DIAGONAL && b.structure() == Structure.DIAGONAL) {
      Fit fit = lstsq(a, b.diagonal(), tolerance);
      return new Fit(fit.solution.asDiagonal(), fit.rank, fit.residualNorm);
    }
    DType dtype = a.dtype().promote(b.dtype()).floatingType();
    Checks.storable(dtype, Math.max(a.rows(), a.cols()), b.cols());
    if (a.structure() != Structure.DIAGONAL) {
      Checks.storable(Workspaces.factorType(a, dtype), a.rows(), a.cols());
    }
    Fit fit = fit(a, b, dtype, tolerance);
    // Any overflow on the way reaches the residual.
    if (!Finite.holds(fit.residualNorm) && Finite.holds(b)) {
      Fit smaller = fit(a, Overflows.smaller(b, dtype), dtype, tolerance);
      Overflows.mend(fit.solution, smaller.solution);
      Overflows.mend(fit.residualNorm, smaller.residualNorm);
    }
    return fit;
  }

  private static Fit fit(Operand a, Operand b, DType dtype, Tolerance tolerance) {
    if (a.structure() == Structure.DIAGONAL) {
      return fit(a, b, tolerance, UnaryOperator.identity());
    }
    Operand balanced =
        a instanceof Product product
            ? FactorScales.cancelled(product, dtype, FactorScales.wideSlack(dtype))
            : a;
    Headroom room = Headroom.of(b, dtype);
    return fit(balanced, room.sides(), tolerance, room::undo);
  }

  private static Fit fit(Operand a, Operand b, Tolerance tolerance, UnaryOperator<Strided> undo) {
    Solution solution = new Fits(a, b, tolerance).solve();
    Strided residual = solution.residual.orElseGet(() -> residual(a, solution.x, b));
    return new Fit(
        undo.apply(solution.x), solution.rank, Norms.two(undo.apply(residual), Along.WHOLE));
  }

  private static Strided residual(Operand a, Strided x, Operand b) {
    Strided residual = Matmuls.matmul(a, x);
    Krons.addKron(-1, List.of(b), residual);
    return residual;
  }

  private Solution solve() {
    if (a.isEmpty()) {
      return new Solution(
          Fills.zeros(Copies.allocate(a.engine(), resultType, a.cols(), b.cols())), 0);
    }
    return byNormalEquations().orElseGet(this::byFactors);
  }

  private Solution byFactors() {
    Scaling scaling = Scaling.of(a, factorType);
    if (a.structure() == Structure.DIAGONAL) {
      return byDivision(Copies.widened((Strided) a, factorType));
    }
    return byQr(scaling).orElseGet(() -> bySvd(scaling));
  }

  private Solution byDivision(Strided diagonal) {
    Strided x = Copies.allocate(a.engine(), resultType, b.rows(), b.cols());
    if (ignoresColumnScales && Pivots.ZERO.firstOn(diagonal).isEmpty()) {
      return new Solution(Division.ofRows(b, diagonal.diagonal(), x), a.rows());
    }
    Strided kept = Truncation.ofDiagonal(diagonal, cutoff).kept();
    long rank = Scalars.readLong(Reductions.count(kept, Along.WHOLE));
    return new Solution(Division.ofRows(b, kept, x), (int) rank);
  }

  /** Serves only where the rank is plain to see, and QR would need no refinement. */
  private Optional<Solution> byNormalEquations() {
    try (Frame frame = a.engine().frame()) {
      return NormalEquations.of(a, b, factorType)
          .filter(equations -> isWellConditioned(equations.r(), equations.scaling()))
          .map(NormalEquations::solve)
          .map(
              solved ->
                  new Solution(
                      frame.keep(solved.x()), a.cols(), solved.residual().map(frame::keep)));
    }
  }

  private boolean isWellConditioned(Strided r, Scaling scaling) {
    Optional<ScaledQr> scaled = ScaledQr.ofTriangle(r);
    if (scaled.isEmpty()) {
      return false;
    }
    SingularBounds bounds = bounds(scaled.get().r());
    return digitsAtRisk(bounds) <= UNREFINED_RISK
        && clearsCutoff(
            ignoresColumnScales ? bounds : bounds(scaled.get().unscaledR(scaling.factor())),
            limit(scaling));
  }

  /** Returns the cut-off for the triangle by which the rank is judged. */
  private Cutoff limit(Scaling scaling) {
    return ignoresColumnScales ? cutoff : cutoff.scaled(scaling.factor());
  }

  private boolean clearsCutoff(SingularBounds bounds, Cutoff limit) {
    return bounds.clear(limit, factorType.epsilon() * Math.min(a.rows(), a.cols()));
  }

  private double digitsAtRisk(SingularBounds bounds) {
    return Math.log(bounds.lower() / bounds.upper()) / Math.log(factorType.epsilon());
  }

  /** Frees the factors either way, so that an SVD never stands beside them. */
  private Optional<Solution> byQr(Scaling scaling) {
    boolean tall = a.rows() >= a.cols();
    try (Frame frame = a.engine().frame()) {
      Optional<SlenderQr> slender = SlenderQr.of(a, b, factorType, scaling);
      Optional<ScaledQr> withoutQ = slender.flatMap(found -> ScaledQr.ofTriangle(found.r()));
      ScaledQr qr = withoutQ.orElseGet(() -> ScaledQr.of(tall ? a : a.adjoint(), factorType));
      Strided judged = ignoresColumnScales ? qr.r() : qr.unscaledR(scaling.factor());
      SingularBounds bounds = bounds(judged);
      if (!hasFullRank(judged, bounds, limit(scaling))) {
        return Optional.empty();
      }
      if (!tall) {
        return Optional.of(new Solution(frame.keep(qr.leastNorm(b)), a.rows()));
      }
      Strided y =
          withoutQ.isPresent()
              ? qr.substitute(slender.orElseThrow().rotated())
              : qr.scaledLeastSquares(b);
      return Optional.of(new Solution(frame.keep(refined(qr, bounds, y)), a.cols()));
    }
  }

  private SingularBounds bounds(Strided r) {
    try (Frame _ = r.engine().frame()) {
      return SingularBounds.of(
          r, Substitution.inverse(r.as(Structure.UPPER)).as(Structure.GENERAL));
    }
  }

  private boolean hasFullRank(Strided r, SingularBounds bounds, Cutoff limit) {
    if (clearsCutoff(bounds, limit)) {
      return true;
    }
    return Pivots.ZERO.firstOn(r).isEmpty()
        && (limit.at(bounds.upper()) == 0 || limit.rank(Svds.values(r)) == r.rows());
  }

  /**
   * Refinement pays where a quarter of the digits are at risk, and converges while a quarter are
   * safe. It also pays where a column is so short that rounding errors would swamp its coefficient.
   */
  private Strided refined(ScaledQr qr, SingularBounds bounds, Strided y) {
    double digitsAtRisk = digitsAtRisk(bounds);
    boolean few = b.cols() <= MOST_REFINED_SIDES;
    if (digitsAtRisk < 0.75) {
      if (qr.hasNegligibleColumn() && (few || !Finite.holds(qr.unscaled(y)))) {
        new Refinement(qr, a, b).settle(y);
      } else if (few && digitsAtRisk > UNREFINED_RISK) {
        new Refinement(qr, a, b).improve(y);
      }
    }
    return qr.unscaled(y);
  }

  private Solution bySvd(Scaling scaling) {
    boolean safe = Math.abs(Math.getExponent(scaling.factor())) <= SAFE_EXPONENT;
    double factor = safe ? 1 : scaling.factor();
    Operand scaled = a;
    if (!safe || a.dtype().floatingType() != factorType) {
      Strided copy = a.engine().matrix(factorType, a.rows(), a.cols());
      Scaling.write(a, factor, copy);
      scaled = copy;
    }
    Svds.Factors svd = Svds.thin(scaled);
    int rank = cutoff.scaled(factor).rank(svd.values());
    Strided projected = Matmuls.matmul(svd.u().columnRange(0, rank).adjoint(), b);
    Strided weights = Division.ofRows(projected, svd.values().rowRange(0, rank), projected);
    Strided x = Matmuls.matmul(svd.v().columnRange(0, rank), weights);
    if (!safe) {
      Scaling.write(x, factor, x);
    }
    return new Solution(x, rank);
  }
}
