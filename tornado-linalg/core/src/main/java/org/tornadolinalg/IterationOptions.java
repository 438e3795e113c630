package org.tornadolinalg;

import java.util.Objects;
import java.util.OptionalDouble;
import org.tornadolinalg.internal.calls.Iterations;
import org.tornadolinalg.internal.ops.iterative.Run;

/**
 * When {@code lanczos} and {@code conjugateGradient} stop, and whom they tell of their progress.
 * Immutable: each {@code with} method returns a changed copy.
 */
public final class IterationOptions {
  /** A tolerance of √eps of the element type, at most 10,000 iterations, and seed 0. */
  public static final IterationOptions DEFAULT =
      new IterationOptions(OptionalDouble.empty(), 10_000, 0, (_, _) -> {});

  /** A listener to an iteration. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Is called after each iteration, on its thread and without the device's lock. An exception
     * ends the iteration, and reaches its caller.
     *
     * @param iteration counted from 1
     * @param residual the latest value of what is compared with the tolerance; it may rise
     */
    void report(int iteration, double residual);
  }

  private final OptionalDouble tolerance;
  private final int maxIterations;
  final long seed;
  private final Progress progress;

  private IterationOptions(
      OptionalDouble tolerance, int maxIterations, long seed, Progress progress) {
    this.tolerance = tolerance;
    this.maxIterations = maxIterations;
    this.seed = seed;
    this.progress = progress;
  }

  /**
   * Sets the relative residual at which to stop.
   *
   * @throws InvalidArgumentException unless it lies above 0 and below 1
   */
  public IterationOptions withTolerance(double relativeResidual) {
    if (!(relativeResidual > 0 && relativeResidual < 1)) {
      throw new InvalidArgumentException(
          "withTolerance: the tolerance must lie above 0 and below 1, but is " + relativeResidual);
    }
    return new IterationOptions(OptionalDouble.of(relativeResidual), maxIterations, seed, progress);
  }

  /**
   * Sets the number of iterations, each one product with the operator, after which to give up.
   *
   * @throws InvalidArgumentException unless it is positive
   */
  public IterationOptions withMaxIterations(int count) {
    if (count < 1) {
      throw new InvalidArgumentException(
          "withMaxIterations: the cap must be at least 1, but is " + count);
    }
    return new IterationOptions(tolerance, count, seed, progress);
  }

  /** Sets the seed of the random vectors that {@code lanczos} starts from. */
  public IterationOptions withSeed(long value) {
    return new IterationOptions(tolerance, maxIterations, value, progress);
  }

  /** Sets the listener. */
  public IterationOptions withProgress(Progress listener) {
    return new IterationOptions(tolerance, maxIterations, seed, Objects.requireNonNull(listener));
  }

  Run start(Iterations job, DType dtype) {
    return job.start(dtype, tolerance, maxIterations, progress);
  }
}
