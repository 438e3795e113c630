package org.tornadolinalg.examples;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.trace;

import java.util.List;
import java.util.Locale;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Scope;

/**
 * Follows 10,000 simulated targets in a plane, each with a Kalman filter and a sensor of its own
 * accuracy. A state is a position and a velocity. One recording holds a step of all the filters.
 */
public final class KalmanFilters {
  private static final double JOLT = 0.1;

  private final Dense motion;
  private final Dense sensor;
  private final Diagonal joltCovariance;
  private final MatrixBatch noiseLevels;
  private final MatrixBatch noiseCovariances;

  private KalmanFilters(Device device, int count) {
    motion = device.matrix(new double[][] {{1, 0, 1, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}});
    sensor = device.matrix(new double[][] {{1, 0, 0, 0}, {0, 1, 0, 0}});
    joltCovariance = device.fullVector(F64, 4, JOLT * JOLT).asDiagonal();
    noiseLevels = map(x -> x.abs().plus(0.5), device.normalBatch(F64, count, 1, 1, 0));
    noiseCovariances = multiply(multiply(noiseLevels, noiseLevels), device.identity(F64, 2));
  }

  public static void main(String[] args) {
    try (Device device = Device.open()) {
      System.out.printf(
          Locale.ROOT,
          "squared error over the predicted variance: %.3f (4 is right)%n",
          meanSquaredError(device, 10_000, 50));
    }
  }

  /** Returns the mean of {@code eᵀ·P⁻¹·e} at the end, whose expectation is the size of a state. */
  public static double meanSquaredError(Device device, int count, int steps) {
    try (Scope _ = device.scope()) {
      return new KalmanFilters(device, count).simulate(device, count, steps);
    }
  }

  private double simulate(Device device, int count, int steps) {
    MatrixBatch truth = device.normalBatch(F64, count, 4, 1, 1);
    MatrixBatch states = truth.times(0);
    MatrixBatch covariances = states.plus(device.identity(F64, 4));
    Recording<List<DeviceArray>> step =
        Recording.ofList(
            List.of(states, covariances, matmul(sensor, truth)),
            in -> step((MatrixBatch) in.get(0), (MatrixBatch) in.get(1), (MatrixBatch) in.get(2)));
    for (int t = 1; t <= steps; t++) {
      try (Scope scope = device.scope()) {
        MatrixBatch moved =
            matmul(motion, truth).plus(device.normalBatch(F64, count, 4, 1, 2L * t).times(JOLT));
        MatrixBatch noise = multiply(noiseLevels, device.normalBatch(F64, count, 2, 1, 2L * t + 1));
        List<DeviceArray> next =
            step.replay(states, covariances, matmul(sensor, moved).plus(noise));
        List.of(truth, states, covariances).forEach(MatrixBatch::close);
        truth = scope.keep(moved);
        states = scope.keep((MatrixBatch) next.get(0));
        covariances = scope.keep((MatrixBatch) next.get(1));
      }
    }
    MatrixBatch errors = states.minus(truth);
    return mean(trace(matmul(errors.transpose(), solve(covariances, errors)))).doubleValue();
  }

  /** Predicts, then corrects by a measurement; returns the new states and covariances. */
  private List<MatrixBatch> step(MatrixBatch x, MatrixBatch p, MatrixBatch measured) {
    MatrixBatch predicted = matmul(motion, x);
    MatrixBatch spread = matmul(motion, p).times(motion.transpose()).plus(joltCovariance);
    MatrixBatch seen = matmul(sensor, spread);
    MatrixBatch gain =
        solve(seen.times(sensor.transpose()).plus(noiseCovariances), seen).transpose();
    return List.of(
        predicted.plus(gain.times(measured.minus(matmul(sensor, predicted)))),
        spread.minus(gain.times(seen)).hermitian());
  }
}
