package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.calls.Iterations;
import org.tornadolinalg.internal.ops.iterative.ConjugateGradient;
import org.tornadolinalg.internal.ops.iterative.Run;

/** The solution of {@code A·x = b} that {@code conjugateGradient} has reached. */
public final class IterativeSolution extends DeviceResult {
  private final DeviceVector solution;
  private final int iterations;
  private final double relativeResidual;

  private IterativeSolution(DeviceVector solution, int iterations, double relativeResidual) {
    this.solution = solution;
    this.iterations = iterations;
    this.relativeResidual = relativeResidual;
  }

  static IterativeSolution find(LinearOperator a, DeviceVector b, IterationOptions options) {
    Iterations job = new Iterations("conjugateGradient", a);
    job.check("the right-hand side", b);
    try (Run run = options.start(job, a.dtype().promote(b.dtype()).floatingType())) {
      DeviceVector x = job.copyOf(ConjugateGradient.solve(run, b.operand));
      return new IterativeSolution(x, run.iterations(), run.residual());
    }
  }

  /** Returns a view of x. */
  public DeviceVector solution() {
    return viewOf(solution);
  }

  /** Returns the number of iterations. */
  public int iterations() {
    return iterations;
  }

  /** Returns {@code ‖b − A·x‖ / ‖b‖}, computed afresh from x; 0 if b is 0. */
  public double relativeResidual() {
    return relativeResidual;
  }

  @Override
  List<DeviceArray> arrays() {
    return List.of(solution);
  }
}
