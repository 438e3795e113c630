package org.tornadolinalg;

import java.util.List;

/** The solution of {@code A·x = b} that {@code conjugateGradient} has reached. */
public final class IterativeSolution extends DeviceResult {
  private final DeviceVector solution;
  private final int iterations;
  private final double relativeResidual;

  IterativeSolution(DeviceVector solution, int iterations, double relativeResidual) {
    this.solution = solution;
    this.iterations = iterations;
    this.relativeResidual = relativeResidual;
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
