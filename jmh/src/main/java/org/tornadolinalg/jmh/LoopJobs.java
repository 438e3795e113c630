package org.tornadolinalg.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Hand-written loops, into memory that is allocated beforehand. */
final class LoopJobs {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  private interface Part {
    void run(int from, int to);
  }

  private LoopJobs() {}

  /**
   * Only writes, on all cores, as many numbers as a Kronecker product has, which bounds its speed.
   */
  static Job fill(Problem problem) {
    Input a = problem.first();
    Input b = problem.last();
    double[] result = new double[a.rows() * a.cols() * b.rows() * b.cols()];
    return Job.of(
        () -> inParts(result, (from, to) -> Arrays.fill(result, from, to, 1.5)),
        _ -> new double[0]);
  }

  /** A map of three runs on all cores, and the others on one. */
  static Job of(Problem problem) {
    double[] x = problem.first().values();
    int cols = problem.first().cols();
    double[] result = new double[x.length];
    return switch (problem.operation()) {
      case MAP -> map(problem);
      case MAX -> Job.of(() -> max(x), max -> new double[] {max});
      case CUMSUM -> Job.of(() -> runningSums(x, result), double[]::clone);
      case AXIS_SUM -> Job.of(() -> columnSums(x, cols), double[]::clone);
      case EXP -> Job.of(() -> exponentials(x, result), double[]::clone);
      default -> throw new IllegalArgumentException("no loop for " + problem.operation());
    };
  }

  static Job sort(Problem problem) {
    double[] x = problem.first().values();
    double[] result = new double[x.length];
    return Job.of(
        () -> {
          System.arraycopy(x, 0, result, 0, x.length);
          Arrays.parallelSort(result);
          return result;
        },
        double[]::clone);
  }

  private static double max(double[] x) {
    double max = Double.NEGATIVE_INFINITY;
    for (double value : x) {
      max = Math.max(max, value);
    }
    return max;
  }

  private static double[] runningSums(double[] x, double[] result) {
    double sum = 0;
    for (int k = 0; k < x.length; k++) {
      sum += x[k];
      result[k] = sum;
    }
    return result;
  }

  private static double[] columnSums(double[] x, int cols) {
    double[] sums = new double[cols];
    for (int row = 0; row < x.length; row += cols) {
      for (int j = 0; j < cols; j++) {
        sums[j] += x[row + j];
      }
    }
    return sums;
  }

  private static double[] exponentials(double[] x, double[] result) {
    for (int k = 0; k < x.length; k++) {
      result[k] = Math.exp(x[k]);
    }
    return result;
  }

  private static Job map(Problem problem) {
    double[] x = problem.inputs().get(0).values();
    double[] y = problem.inputs().get(1).values();
    double[] z = problem.inputs().get(2).values();
    double[] result = new double[x.length];
    Part part =
        (from, to) -> {
          for (int k = from; k < to; k++) {
            result[k] = x[k] * y[k] + z[k];
          }
        };
    return Job.of(() -> inParts(result, part), double[]::clone);
  }

  private static double[] inParts(double[] result, Part part) {
    long length = result.length;
    IntStream.range(0, THREADS)
        .parallel()
        .forEach(t -> part.run((int) (length * t / THREADS), (int) (length * (t + 1) / THREADS)));
    return result;
  }
}
