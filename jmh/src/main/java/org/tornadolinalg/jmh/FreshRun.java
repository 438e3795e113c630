package org.tornadolinalg.jmh;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.internal.jvm.loops.Precision;

/** The fresh process that {@link FreshRuns} starts: one product, again and again, unwarmed. */
public final class FreshRun {
  static final String BUSY = "busy";
  static final double NEAR_STEADY = 1.5;

  private FreshRun() {}

  /**
   * Takes the seconds to run for. Prints the first call, the time until a call was near the steady
   * one, the steady call, and 1 if the product then ran on vectors.
   */
  public static void main(String[] args) throws IOException {
    if (args[0].equals(BUSY)) {
      spinUntilInputEnds();
      return;
    }
    Problem problem =
        Problem.of(
            Operation.MATMUL,
            Input.matrix(DType.F64, 1000, 1000, 1),
            Input.matrix(DType.F64, 1000, 1000, 2));
    List<Double> calls = new ArrayList<>();
    try (Device device = Device.open(Bench.JVM);
        Job job = new DeviceJobs(device, problem, problem.hosts()).direct()) {
      for (double total = 0; total < 1000 * Integer.parseInt(args[0]); total += calls.getLast()) {
        calls.add(job.millisOfOneCall());
      }
    }
    List<Double> late = calls.subList(calls.size() * 2 / 3, calls.size());
    double steady = late.stream().sorted().toList().get(late.size() / 2);
    double until = 0;
    for (double call : calls) {
      until += call;
      if (call <= NEAR_STEADY * steady) {
        break;
      }
    }
    int vectors = Precision.DOUBLE.multipliesOnVectors() ? 1 : 0;
    System.out.println(
        Processes.MARK + calls.getFirst() + " " + until + " " + steady + " " + vectors);
  }

  /** The input ends when the parent closes it, or dies. */
  private static void spinUntilInputEnds() throws IOException {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              while (!Thread.interrupted()) {
                Thread.onSpinWait();
              }
            });
    var _ = System.in.readAllBytes();
  }
}
