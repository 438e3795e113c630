package org.tornadolinalg;

import java.util.List;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.spectral.Svds;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** The way from a public reduction to its operation. */
final class Reducing {
  /** A reduction that returns a new vector of its results. */
  interface Operation {
    Strided apply(Operand a, Along along);
  }

  private Reducing() {}

  static DeviceScalar whole(String name, DeviceArray a, Operation operation) {
    return Calls.run(name, List.of(a), out -> out.scalar(operation.apply(a.operand, Along.WHOLE)));
  }

  static DeviceVector along(String name, DeviceMatrix a, Axis axis, Operation operation) {
    return Calls.run(
        name, List.of(a), out -> out.vector(operation.apply(a.operand, Along.of(axis))));
  }

  static DeviceVector into(
      String name, DeviceMatrix a, Axis axis, Operation operation, DeviceVector destination) {
    return Calls.into(
        name,
        List.of(a),
        destination,
        to -> Copies.copy(name, operation.apply(a.operand, Along.of(axis)), to));
  }

  static Operation vectorNorm(Norm norm) {
    return switch (norm) {
      case ONE -> Norms::one;
      case TWO, FROBENIUS -> Norms::two;
      case INFINITY -> Norms::infinity;
    };
  }

  static Operation matrixNorm(Norm norm) {
    return switch (norm) {
      case ONE -> (a, _) -> Norms.largestLineSum(a, Along.DOWN);
      case TWO -> (a, _) -> Norms.spectral(a, Svds::values);
      case INFINITY -> (a, _) -> Norms.largestLineSum(a, Along.ACROSS);
      case FROBENIUS -> Norms::two;
    };
  }
}
