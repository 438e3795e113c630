package org.tornadolinalg.jmh;

import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.HostArray;

/** The fresh process that {@link FirstCalls} starts. It prints one line of milliseconds. */
public final class FirstCall {
  private static final long STEADY_NANOS = 500_000_000;

  enum Mode {
    /** Prints the first call after a warm-up, and the steady time. */
    WARMED,
    /** Prints the first call with its upload, and the time to open the device. */
    COLD,
    /** Prints EJML's first call. */
    EJML
  }

  private FirstCall() {}

  /** Takes a mode, a device and operations. */
  public static void main(String[] args) {
    for (String operation : List.of(args).subList(2, args.length)) {
      Problem problem = problem(Operation.valueOf(operation));
      System.out.println(
          Processes.MARK
              + switch (Mode.valueOf(args[0])) {
                case WARMED -> warmed(args[1], problem);
                case COLD -> cold(args[1], problem);
                case EJML -> ejml(problem);
              });
    }
  }

  private static Problem problem(Operation operation) {
    return switch (operation) {
      case SUM, CUMSUM -> Problem.of(operation, Input.vector(DType.F64, 1_000_000, 1));
      case ANY -> Problem.of(operation, Input.vector(DType.BOOL, 1_000_000, 1));
      case AXIS_SUM -> Problem.of(operation, square(1000, 1));
      case KRON -> Problem.of(operation, square(40, 1), square(25, 2));
      case MATMUL -> Problem.of(operation, square(256, 1), square(256, 2));
      default -> Problem.of(operation, square(256, 1));
    };
  }

  private static Input square(int n, long seed) {
    return Input.matrix(DType.F64, n, n, seed);
  }

  private static String warmed(String name, Problem problem) {
    List<HostArray> hosts = problem.hosts();
    try (Device device = Device.open(name)) {
      device.warmUp(problem.operation().families(), problem.dtype());
      try (Job job = new DeviceJobs(device, problem, hosts).direct()) {
        device.synchronize();
        double first = job.millisOfOneCall();
        double[] later = new double[1000];
        int count = 0;
        long start = System.nanoTime();
        while (count < 3 || (count < later.length && System.nanoTime() - start < STEADY_NANOS)) {
          later[count++] = job.millisOfOneCall();
        }
        Arrays.sort(later, 0, count);
        return first + " " + later[count / 2];
      }
    }
  }

  private static String cold(String name, Problem problem) {
    List<HostArray> hosts = problem.hosts();
    long start = System.nanoTime();
    try (Device device = Device.open(name)) {
      long opened = System.nanoTime();
      try (Job job = new DeviceJobs(device, problem, hosts).direct()) {
        double first = (System.nanoTime() - opened) / 1e6 + job.millisOfOneCall();
        return first + " " + (opened - start) / 1e6;
      }
    }
  }

  private static String ejml(Problem problem) {
    try (Job job = EjmlJobs.of(problem, false)) {
      return Double.toString(job.millisOfOneCall());
    }
  }
}
