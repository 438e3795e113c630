package org.tornadolinalg.internal.calls;

import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMismatchException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.iterative.Problem;
import org.tornadolinalg.internal.ops.iterative.Run;
import org.tornadolinalg.internal.runtime.Strided;

/** The way from a user's operator and options to an iteration, and back. */
public final class Iterations {
  private final String operation;
  private final LinearOperator operator;
  private final Device device;
  private final int size;

  public Iterations(String operation, LinearOperator operator) {
    this.operation = operation;
    this.operator = operator;
    device = operator.device();
    size = operator.size();
  }

  public Run start(
      DType dtype,
      OptionalDouble tolerance,
      int maxIterations,
      IterationOptions.Progress progress) {
    return new Run(
        new Problem(
            operation,
            Handles.get().engine(device),
            dtype,
            size,
            this::apply,
            tolerance.orElse(Math.sqrt(dtype.epsilon())),
            maxIterations,
            progress::report));
  }

  /** The user's code sees copies only, so nothing that it does to them can spoil the iteration. */
  private void apply(Strided x, Strided target) {
    try (Scope _ = device.scope()) {
      DeviceVector result = check("the operator's result", operator.apply(copyOf(x)));
      if (result.dtype().isComplex() && !target.dtype().isComplex()) {
        throw new InvalidArgumentException(
            "%s: the operator's dtype() is %s, but it returned %s; declare a complex type"
                .formatted(operation, operator.dtype(), result));
      }
      Calls.perform(operation, List.of(result), () -> Copies.write(Calls.operand(result), target));
    }
  }

  public DeviceVector copyOf(Strided x) {
    return Calls.on(device, operation, out -> out.vector(Copies.duplicate(x)));
  }

  public DeviceVector check(String role, @Nullable DeviceVector vector) {
    if (vector == null) {
      throw new InvalidArgumentException(operation + ": " + role + " is null, not a vector");
    }
    if (!vector.device().equals(device)) {
      throw new DeviceMismatchException(
          "%s: %s, %s, is not on the operator's device; move it with device.upload(array.toHost())"
              .formatted(operation, role, vector));
    }
    Calls.checkOpen(operation, vector);
    if (vector.length() != size) {
      throw new ShapeException(
          "%s: %s has length %d, but the operator's size is %d"
              .formatted(operation, role, vector.length(), size));
    }
    return vector;
  }
}
