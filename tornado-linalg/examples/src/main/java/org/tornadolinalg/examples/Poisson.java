package org.tornadolinalg.examples;

import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.max;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Preconditioner;
import org.tornadolinalg.Scope;
import org.tornadolinalg.Sparse;

/**
 * Solves {@code −Δu = 1} on the unit square, with u = 0 on its edge, by the five-point stencil.
 * Argument: the number of inner points along a side, 1,000 by default, for 10⁶ unknowns.
 */
public final class Poisson {
  private Poisson() {}

  public static void main(String[] args) {
    int side = args.length > 0 ? Integer.parseInt(args[0]) : 1000;
    try (Device device = Device.open();
        IterativeSolution found = solution(device, side)) {
      System.out.printf(
          Locale.ROOT,
          "%d unknowns, %d iterations, highest point %.6f%n",
          side * side,
          found.iterations(),
          max(found.solution()).doubleValue());
    }
  }

  /** Returns u at the inner points, row after row. */
  public static IterativeSolution solution(Device device, int side) {
    try (Scope scope = device.scope()) {
      Sparse line = secondDifference(device, side);
      Diagonal identity = device.identity(DType.F64, side);
      Sparse laplacian = kron(line, identity).plus(kron(identity, line));
      double spacing = 1.0 / (side + 1);
      DeviceVector load = device.fullVector(DType.F64, laplacian.rows(), spacing * spacing);
      IterationOptions options =
          IterationOptions.DEFAULT
              .withTolerance(1e-8)
              .withPreconditioner(Preconditioner.multigrid(laplacian));
      return scope.keep(conjugateGradient(LinearOperator.of(laplacian), load, options));
    }
  }

  private static Sparse secondDifference(Device device, int n) {
    double[] ones = new double[n - 1];
    Arrays.fill(ones, 1);
    Sparse next =
        device.sparse(
            n, n, IntStream.range(0, n - 1).toArray(), IntStream.range(1, n).toArray(), ones);
    return next.plus(next.transpose())
        .unaryMinus()
        .plus(device.fullVector(DType.F64, n, 2.0).asDiagonal());
  }
}
