package org.tornadolinalg.internal.ops.iterative;

import org.tornadolinalg.HostArray;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * The method of Hestenes and Stiefel. The direction is kept divided by the residual's norm, so that
 * no square of a norm is formed, and data of any scale works.
 */
public final class ConjugateGradient {
  private final Run run;
  private final Strided b;
  private final Strided x;
  private final Strided residual;
  private final Strided direction;
  private final Strided image;

  /** A lower bound of the operator's norm, which grows towards it. */
  private double scale;

  private ConjugateGradient(Run run) {
    this.run = run;
    b = run.vectors(1);
    x = run.vectors(1);
    residual = run.vectors(1);
    direction = run.vectors(1);
    image = run.vectors(1);
  }

  /** Returns the solution, in the run's memory. */
  public static Strided solve(Run run, Operand rightSide) {
    return new ConjugateGradient(run).solve(rightSide);
  }

  private Strided solve(Operand rightSide) {
    double initial = run.compute(() -> start(rightSide));
    if (!Double.isFinite(initial)) {
      throw new NonFiniteException(
          "conjugateGradient: the right-hand side of length %d, or its norm, is not finite; replace or scale its entries"
              .formatted(b.rows()));
    }
    double norm = initial;
    double lastChecked = Double.POSITIVE_INFINITY;
    while (initial > 0) {
      run.beginIteration();
      norm = step(norm);
      boolean checked = norm / initial <= run.problem.tolerance();
      if (checked) {
        // The updated residual goes on falling after the true one has met rounding error.
        norm = restartFromTrueResidual();
      }
      run.report(norm / initial);
      if (norm / initial <= run.problem.tolerance()) {
        break;
      }
      if (checked && norm >= lastChecked) {
        throw run.notConverged(
            "rounding error has stopped its progress, so loosen the tolerance or use a wider type");
      }
      lastChecked = checked ? norm : lastChecked;
    }
    return x;
  }

  private double start(Operand rightSide) {
    Copies.write(rightSide, b);
    Copies.write(b, residual);
    Fills.zeros(x);
    return aimAlongResidual();
  }

  /** Moves to the minimum along the direction, turns that, and returns the residual's norm. */
  private double step(double norm) {
    run.apply(direction, image);
    return run.compute(
        () -> {
          boolean due = run.iterations() > 1 && Integer.bitCount(run.iterations()) == 1;
          double length = norm / positive(due ? checkedCurvature(norm) : curvature());
          Vectors.combine(x, 1, length, direction, x);
          Vectors.combine(residual, 1, -length, image, residual);
          double next = run.finite(Scalars.readDouble(Vectors.norm(residual)));
          if (next > 0) {
            Vectors.combine(residual, next, next / norm, direction, direction);
          }
          return next;
        });
  }

  private double curvature() {
    return Scalars.read(Vectors.innerProducts(direction, image)).getComplex(0).real();
  }

  /**
   * Also tests the operator, in the same host read. The direction p is the unit residual plus a
   * multiple of the direction q before it, and is made so that {@code pᴴ·A·q = 0}. For a Hermitian
   * operator {@code qᴴ·A·p} is then 0 as well.
   */
  private double checkedCurvature(double norm) {
    Strided earlier = x.engine().vector(x.dtype(), x.rows());
    Vectors.combine(residual, -norm, 1, direction, earlier);
    Strided numbers = x.engine().vector(x.dtype(), 4);
    Copies.write(Vectors.innerProducts(earlier, image), numbers.rowRange(0, 1));
    Copies.write(Vectors.norm(direction), numbers.rowRange(1, 2));
    Copies.write(Vectors.norm(image), numbers.rowRange(2, 3));
    Copies.write(Vectors.innerProducts(direction, image), numbers.rowRange(3, 4));
    HostArray host = Scalars.read(numbers);
    double length = host.getComplex(1).real();
    scale = Math.max(scale, host.getComplex(2).real() / length);
    run.requireHermitian(host.getComplex(0).abs() / length / length, scale);
    return host.getComplex(3).real();
  }

  private double positive(double curvature) {
    if (run.finite(curvature) <= 0) {
      throw new NotPositiveDefiniteException(
          "conjugateGradient: the operator of size %d is not positive definite: iteration %d found p with pᴴ·A·p = %s; use solve or lstsq, or add a multiple of the identity"
              .formatted(x.rows(), run.iterations(), curvature),
          run.iterations() - 1);
    }
    return curvature;
  }

  private double restartFromTrueResidual() {
    run.apply(x, image);
    return run.compute(
        () -> {
          Vectors.combine(b, 1, -1, image, residual);
          return run.finite(aimAlongResidual());
        });
  }

  private double aimAlongResidual() {
    double norm = Scalars.readDouble(Vectors.norm(residual));
    if (norm > 0) {
      Vectors.divide(residual, norm, direction);
    }
    return norm;
  }
}
