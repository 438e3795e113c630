package org.tornadolinalg.cli.catalogue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Extreme;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Norm;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.ejml.Expected;

/** An {@link Operation} with its operands and options, ready to run any number of times. */
public final class Call {
  private final Operation operation;
  private final List<DeviceArray> operands;
  private final Map<String, String> options;

  Call(Operation operation, List<DeviceArray> operands, Map<String, String> options) {
    this.operation = operation;
    this.operands = operands;
    this.options = options;
  }

  /**
   * Runs the operation on the operands' device. Call it inside a {@link Device#scope}: the result
   * may be a view of a factorisation, which closing the view does not free.
   */
  public DeviceArray run() {
    return operation.run(this);
  }

  /** Returns the CPU's answer, with the tolerance that it justifies. */
  public Expected reference() {
    return operation.reference(this);
  }

  /** Returns the operands. */
  public List<DeviceArray> operands() {
    return operands;
  }

  /**
   * Returns a vector, or a view of the one column or row of a matrix.
   *
   * @throws ShapeException for any other array, naming {@code user} as what needs the vector
   */
  public static DeviceVector asVector(String user, DeviceArray array) {
    return switch (array) {
      case DeviceVector vector -> vector;
      case DeviceMatrix matrix when matrix.cols() == 1 -> matrix.column(0);
      case DeviceMatrix matrix when matrix.rows() == 1 -> matrix.row(0);
      default ->
          throw new ShapeException(
              "%s needs a vector, or a matrix of one row or column, not %s".formatted(user, array));
    };
  }

  /**
   * Returns a matrix, or a view of a vector as a column.
   *
   * @throws ShapeException for a scalar, naming {@code user} as what needs the matrix
   */
  public static DeviceMatrix asMatrix(String user, DeviceArray array) {
    return switch (array) {
      case DeviceMatrix matrix -> matrix;
      case DeviceVector vector -> vector.asColumn();
      case DeviceScalar _ ->
          throw new ShapeException("%s needs a matrix, not %s".formatted(user, array));
    };
  }

  Device device() {
    return operands.getFirst().device();
  }

  DeviceArray array(int index) {
    return operands.get(index);
  }

  DeviceArray[] arrays() {
    return operands.toArray(DeviceArray[]::new);
  }

  DeviceMatrix matrix(int index) {
    return asMatrix(operation.name(), array(index));
  }

  DeviceVector vector(int index) {
    return asVector(operation.name(), array(index));
  }

  boolean isVector(int index) {
    return array(index) instanceof DeviceVector;
  }

  void checkOptions() {
    tolerance();
    axis();
    dtype();
    alpha();
    power();
    norm();
    count();
  }

  Tolerance tolerance() {
    return options.containsKey("atol") || options.containsKey("rtol")
        ? Tolerance.of(number("atol", 0), number("rtol", 0))
        : Tolerance.DEFAULT;
  }

  Optional<Axis> axis() {
    return Optional.ofNullable(options.get("axis"))
        .map(
            text ->
                switch (text) {
                  case "0" -> Axis.DOWN;
                  case "1" -> Axis.ACROSS;
                  default -> throw malformed("axis", "0 (down each column) or 1 (across each row)");
                });
  }

  Norm norm() {
    return switch (options.getOrDefault("ord", "fro")) {
      case "1" -> Norm.ONE;
      case "2" -> Norm.TWO;
      case "inf" -> Norm.INFINITY;
      case "fro" -> Norm.FROBENIUS;
      default -> throw malformed("ord", "1, 2, inf or fro");
    };
  }

  DType dtype() {
    return DType.parse(options.getOrDefault("to", "f64"));
  }

  double alpha() {
    return number("alpha", 1);
  }

  int power() {
    return integer("power", 1);
  }

  /** Returns the relative residual at which an iteration stops. */
  double residual() {
    DType dtype = operands.stream().map(DeviceArray::dtype).reduce(DType.BOOL, DType::promote);
    return number("rtol", Math.sqrt(dtype.epsilon()));
  }

  Extreme end() {
    if (options.containsKey("smallest") && options.containsKey("largest")) {
      throw new InvalidArgumentException("give --smallest or --largest, not both");
    }
    return options.containsKey("largest") ? Extreme.LARGEST : Extreme.SMALLEST;
  }

  int count() {
    return integer(end() == Extreme.LARGEST ? "largest" : "smallest", 1);
  }

  private double number(String option, double absent) {
    try {
      return options.containsKey(option) ? Double.parseDouble(options.get(option)) : absent;
    } catch (NumberFormatException _) {
      throw malformed(option, "a number, such as 1.5e-8");
    }
  }

  private int integer(String option, int absent) {
    try {
      return options.containsKey(option) ? Integer.parseInt(options.get(option)) : absent;
    } catch (NumberFormatException _) {
      throw malformed(option, "an integer");
    }
  }

  private InvalidArgumentException malformed(String option, String wanted) {
    return new InvalidArgumentException(
        "--%s must be %s, not '%s'".formatted(option, wanted, options.get(option)));
  }
}
