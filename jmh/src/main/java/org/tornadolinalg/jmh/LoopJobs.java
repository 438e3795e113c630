package org.tornadolinalg.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Hand-written loops, one thread a core, into memory that is allocated beforehand. */
final class LoopJobs {
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  private interface Part {
    void run(int from, int to);
  }

  private LoopJobs() {}

  /** Only writes as many numbers as a Kronecker product has, which bounds its speed. */
  static Job fill(Problem problem) {
    Input a = problem.first();
    Input b = problem.last();
    double[] result = new double[a.rows() * a.cols() * b.rows() * b.cols()];
    return Job.of(
        () -> inParts(result, (from, to) -> Arrays.fill(result, from, to, 1.5)),
        _ -> new double[0]);
  }

  static Job map(Problem problem) {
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
