package org.tornadolinalg;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.iterative.ConjugateGradient;
import org.tornadolinalg.internal.ops.iterative.Lanczos;
import org.tornadolinalg.internal.ops.iterative.Problem;
import org.tornadolinalg.internal.ops.iterative.Run;
import org.tornadolinalg.internal.runtime.Strided;

/** The way from a user's operator and options to an iteration, and back. */
final class Iterations {
  private final String operation;
  private final LinearOperator operator;
  private final Device device;
  private final int size;

  private Iterations(String operation, LinearOperator operator) {
    this.operation = operation;
    this.operator = operator;
    device = operator.device();
    size = operator.size();
  }

  static Eigenpairs lanczos(LinearOperator a, int count, Extreme end, IterationOptions options) {
    Iterations job = new Iterations("lanczos", a);
    if (count < 0 || count > job.size) {
      throw new InvalidArgumentException(
          "lanczos: cannot find %d eigenvalues of an operator of size %d; ask for 0 to its size"
              .formatted(count, job.size));
    }

    try (Run run = job.start(a.dtype().floatingType(), options)) {
      Lanczos found = Lanczos.find(run, count, end.equals(Extreme.LARGEST), options.seed);
      return Calls.on(
          job.device,
          job.operation,
          out ->
              new Eigenpairs(
                  out.vector(found.values()),
                  out.dense(found.vectors()),
                  out.vector(found.residuals()),
                  run.iterations()));
    }
  }

  static IterativeSolution conjugateGradient(
      LinearOperator a, DeviceVector b, IterationOptions options) {
    Iterations job = new Iterations("conjugateGradient", a);
    job.check("the right-hand side", b);
    try (Run run = job.start(a.dtype().promote(b.dtype()).floatingType(), options)) {
      DeviceVector x = job.copyOf(ConjugateGradient.solve(run, b.operand));
      return new IterativeSolution(x, run.iterations(), run.residual());
    }
  }

  private Run start(DType dtype, IterationOptions options) {
    double tolerance = options.tolerance.orElse(Math.sqrt(dtype.epsilon()));
    return new Run(
        new Problem(
            operation,
            device.engine,
            dtype,
            size,
            this::apply,
            tolerance,
            options.maxIterations,
            options.progress::report));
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
      Calls.perform(operation, List.of(result), () -> Copies.write(result.operand, target));
    }
  }

  private DeviceVector copyOf(Strided x) {
    return Calls.on(device, operation, out -> out.vector(Copies.duplicate(x)));
  }

  private DeviceVector check(String role, @Nullable DeviceVector vector) {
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
