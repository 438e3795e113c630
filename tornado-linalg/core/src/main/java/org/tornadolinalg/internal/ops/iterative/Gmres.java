package org.tornadolinalg.internal.ops.iterative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.Complex;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * The restarted method of Saad and Schultz. It is preconditioned on the right, so the residual that
 * it minimises is the true one, which each restart measures.
 */
public final class Gmres {
  public static final int USUAL_RESTART = 40;

  /** A cycle that leaves more of the residual than this has stalled. */
  private static final double STALLED = 0.9999;

  private static final Complex ZERO = Complex.of(0, 0);

  /** A plane rotation that takes (a, b), with b real, to (length, 0). */
  private record Rotation(Complex cosine, double sine) {
    void apply(Complex[] column, int i) {
      Complex upper = column[i];
      column[i] = cosine.conj().times(upper).plus(scaled(column[i + 1], sine));
      column[i + 1] = cosine.times(column[i + 1]).minus(scaled(upper, sine));
    }
  }

  private final Run run;
  private final Basis basis;
  private final int restart;

  private Gmres(Run run, int restart) {
    this.run = run;
    this.restart = Math.min(restart, run.problem.size());
    basis = new Basis(run, this.restart + 1, 0);
  }

  /**
   * Writes the solution into x, and returns its relative residual. If it does not converge, x holds
   * the progress so far.
   */
  public static double solve(Run run, Operand rightSide, int restart, Strided x) {
    Strided b = run.vectors(1);
    double initial = run.start(rightSide, b, x);
    if (initial > 0) {
      new Gmres(run, restart).solve(b, initial, x);
    }
    return run.residual();
  }

  /** Runs one cycle as long as the run's cap, and returns whether that seems to have sufficed. */
  static boolean converges(Run run, Operand rightSide, Strided x) {
    Gmres gmres = new Gmres(run, run.problem.maxIterations());
    double norm = run.start(rightSide, gmres.basis.column(0), x);
    gmres.basis.normalize(0, norm);
    return gmres.cycle(norm, norm, x) <= run.problem.tolerance();
  }

  private void solve(Strided b, double initial, Strided x) {
    run.perform(() -> Copies.write(b, basis.column(0)));
    double norm = initial;
    while (true) {
      basis.normalize(0, norm);
      double estimate = cycle(norm, initial, x);
      double before = norm;
      norm = run.measure(b, x, basis.column(0));
      run.report(norm / initial);
      if (norm / initial <= run.problem.tolerance()) {
        return;
      }
      if (norm > STALLED * before) {
        throw estimate <= run.problem.tolerance()
            ? run.stoppedByRounding()
            : run.notConverged(
                "it has stalled, so the operator may be singular; if not, use a preconditioner or a longer withRestart");
      }
    }
  }

  /** Improves x, and returns an estimate of the relative residual, which it has not reported. */
  private double cycle(double norm, double initial, Strided x) {
    List<Complex[]> triangle = new ArrayList<>();
    List<Rotation> rotations = new ArrayList<>();
    Complex[] side = new Complex[restart + 1];
    Arrays.fill(side, ZERO);
    side[0] = Complex.of(1, 0);
    double estimate = norm / initial;
    for (int j = 0; j < restart; j++) {
      if (j > 0) {
        run.report(estimate);
      }
      run.beginIteration();
      Basis.Expansion image = extend(j);
      Complex[] column = image.parts().clone();
      for (int i = 0; i < j; i++) {
        rotations.get(i).apply(column, i);
      }
      double pivot = Math.hypot(column[j].abs(), image.remainder());
      double noise = x.dtype().epsilon() * image.length();
      if (pivot <= noise) {
        break;
      }
      rotations.add(new Rotation(divided(column[j], pivot), image.remainder() / pivot));
      column[j] = Complex.of(pivot, 0);
      triangle.add(column);
      rotations.getLast().apply(side, j);
      estimate = side[j + 1].abs() * (norm / initial);
      if (estimate <= run.problem.tolerance() || image.remainder() <= noise) {
        break;
      }
      basis.normalize(j + 1, image.remainder());
    }
    correct(backSubstitute(triangle, side, norm), x);
    return estimate;
  }

  private Basis.Expansion extend(int j) {
    if (run.isPreconditioned()) {
      run.precondition(basis.column(j), run.scratch());
    }
    run.apply(run.isPreconditioned() ? run.scratch() : basis.column(j), basis.column(j + 1));
    return basis.orthogonalize(j + 1);
  }

  private static Complex[] backSubstitute(List<Complex[]> triangle, Complex[] side, double norm) {
    Complex[] y = new Complex[triangle.size()];
    Arrays.setAll(y, i -> scaled(side[i], norm));
    for (int j = y.length - 1; j >= 0; j--) {
      Complex[] column = triangle.get(j);
      y[j] = divided(y[j], column[j].real());
      for (int i = 0; i < j; i++) {
        y[i] = y[i].minus(column[i].times(y[j]));
      }
    }
    return y;
  }

  private void correct(Complex[] coefficients, Strided x) {
    basis.combine(coefficients, run.scratch());
    if (run.isPreconditioned()) {
      run.precondition(run.scratch(), basis.column(0));
    }
    Strided change = run.isPreconditioned() ? basis.column(0) : run.scratch();
    run.perform(() -> Vectors.combine(x, 1, 1, change, x));
  }

  private static Complex scaled(Complex z, double factor) {
    return Complex.of(z.real() * factor, z.imag() * factor);
  }

  private static Complex divided(Complex z, double divisor) {
    return Complex.of(z.real() / divisor, z.imag() / divisor);
  }
}
