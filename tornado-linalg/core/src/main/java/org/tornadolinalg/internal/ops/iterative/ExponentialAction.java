package org.tornadolinalg.internal.ops.iterative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.Complex;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * {@code exp(t·A)·v} by Arnoldi's method, in steps of time that are as long as Saad's estimate of
 * the error allows.
 */
public final class ExponentialAction {
  private static final int MOST_VECTORS = 30;

  /** A step that might be the last is tried whenever the basis has grown by so many vectors. */
  private static final int TRIAL_INTERVAL = 6;

  /** A step changes the norm by less than this factor, so that its coefficients fit any type. */
  private static final double MOST_GROWTH = 0x1p64;

  /** A step of time, as a share of t: the coefficients of its result, and their relative error. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Step(double share, Complex[] coefficients, double growth, double error) {}

  private final Run run;
  private final Complex t;
  private final Basis basis;
  private final int capacity;
  private double remaining = 1;
  private double nextShare = 1;

  private ExponentialAction(Run run, Complex t) {
    this.run = run;
    this.t = t;
    capacity = Math.min(MOST_VECTORS, run.problem.size());
    basis = new Basis(run, capacity + 1, 0);
  }

  /** Writes the result into x. */
  public static void apply(Run run, Complex t, Operand v, Strided x) {
    double norm = run.start(v, x, run.scratch());
    ExponentialAction action = new ExponentialAction(run, t);
    while (norm > 0 && action.remaining > 0) {
      norm = action.advance(x, norm);
    }
  }

  /** Takes a step from x, and returns the new norm. */
  private double advance(Strided x, double norm) {
    run.perform(() -> Vectors.divide(x, norm, basis.column(0)));
    Step step = longestStep();
    remaining -= step.share;
    nextShare = Math.min(remaining, 1.5 * step.share);
    basis.combine(step.coefficients, x);
    return run.compute(
        () -> {
          Scaling.write(x, norm, x);
          return run.finite(Scalars.readDouble(Vectors.norm(x)));
        });
  }

  private Step longestStep() {
    List<Complex[]> hessenberg = new ArrayList<>();
    for (int size = 1; ; size++) {
      run.beginIteration();
      run.apply(basis.column(size - 1), basis.column(size));
      Basis.Expansion image = basis.orthogonalize(size);
      boolean invariant =
          size == run.problem.size()
              || image.remainder() <= run.problem.dtype().epsilon() * run.finite(image.length());
      Complex[] column = Arrays.copyOf(image.parts(), size + 1);
      column[size] = Complex.of(invariant ? 0 : image.remainder(), 0);
      hessenberg.add(column);
      boolean full = invariant || size == capacity;
      if (full || (nextShare == remaining && size % TRIAL_INTERVAL == 0)) {
        Step step = attempt(hessenberg, nextShare);
        while (full && !isAccurate(step)) {
          step = attempt(hessenberg, shortened(step, size));
        }
        if (isAccurate(step)) {
          run.report(step.error);
          return step;
        }
      }
      run.report(1);
      basis.normalize(size, image.remainder());
    }
  }

  private Step attempt(List<Complex[]> hessenberg, double share) {
    if (remaining - share == remaining) {
      throw run.notConverged("t·A is too large for any step of time; scale it down");
    }
    Complex[] column = SmallExponential.firstColumn(hessenberg, t.times(Complex.of(share, 0)));
    Complex[] coefficients = Arrays.copyOf(column, hessenberg.size());
    double growth = Arrays.stream(coefficients).mapToDouble(Complex::abs).reduce(0, Math::hypot);
    return new Step(share, coefficients, growth, column[hessenberg.size()].abs() / growth);
  }

  private double allowed(Step step) {
    return Math.max(run.problem.tolerance() * step.share, run.problem.dtype().epsilon() / 16);
  }

  private boolean isAccurate(Step step) {
    return step.error <= allowed(step)
        && step.growth > 1 / MOST_GROWTH
        && step.growth < MOST_GROWTH;
  }

  /** The error falls about as the step's power of the size. */
  private double shortened(Step step, int size) {
    double factor = 0.9 * Math.pow(allowed(step) / step.error, 1.0 / size);
    return step.share * (factor < 0.9 ? Math.max(factor, 0.25) : 0.5);
  }
}
