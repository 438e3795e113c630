package org.tornadolinalg.tests.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.cli.catalogue.Operation;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.Wrapper;

/** Random operands, and the options worth trying, for each operation of the catalogue. */
final class Problems {
  private static final Set<String> SQUARE =
      Set.of("trace", "solve", "inv", "det", "logDet", "matrixPower", "expm");
  private static final Set<String> HERMITIAN = Set.of("eigvalsh", "eigh", "lanczos");
  private static final Set<String> DEFINITE = Set.of("cholesky", "conjugateGradient");
  private static final Set<String> ORDERED =
      Set.of("min", "max", "argmin", "argmax", "sort", "argsort", "searchSorted");

  private Problems() {}

  /** Complex numbers have no order, and truth values no difference. */
  static boolean isDefined(Operation operation, DType dtype) {
    return dtype == DType.BOOL
        ? !Set.of("minus", "negate").contains(operation.function())
        : !(dtype.isComplex() && ORDERED.contains(operation.function()));
  }

  static boolean needsHermitian(Operation operation) {
    return HERMITIAN.contains(operation.function()) || DEFINITE.contains(operation.function());
  }

  static boolean needsSquare(Operation operation) {
    return needsHermitian(operation) || SQUARE.contains(operation.function());
  }

  static List<Map<String, String>> options(Operation operation, DType dtype) {
    return switch (operation.function()) {
      case "convert" ->
          List.of(Map.of("to", dtype.isComplex() ? "c64" : "f32"), Map.of("to", "c128"));
      case "scale", "axpy" -> List.of(Map.of("alpha", "-0.3"));
      case "matrixPower" ->
          List.of(Map.of("power", "0"), Map.of("power", "5"), Map.of("power", "-2"));
      case "lanczos" -> List.of(Map.of("smallest", "1"), Map.of("largest", "1"));
      case "conjugateGradient" -> List.of(Map.of(), Map.of("rtol", "1e-4"));
      case "cumsum", "cumprod" -> List.of(Map.of("axis", "0"), Map.of("axis", "1"));
      case "norm" ->
          List.of(
              Map.of(),
              Map.of("ord", "1"),
              Map.of("ord", "2"),
              Map.of("ord", "inf"),
              Map.of("axis", "0"),
              Map.of("ord", "1", "axis", "1"));
      default -> {
        if (operation.takes("axis")) {
          yield List.of(Map.of(), Map.of("axis", "0"), Map.of("axis", "1"));
        }
        yield operation.takes("rtol")
            ? List.of(Map.of(), Map.of("rtol", "0.4"))
            : List.of(Map.of());
      }
    };
  }

  /** The first matrix is an adjoint; it is rows×rows where it must be square. */
  static List<DeviceArray> operands(
      Device device, Operation operation, DType dtype, int rows, int cols, long seed) {
    String function = operation.function();
    List<DeviceArray> operands = new ArrayList<>();
    for (String name : operation.operands()) {
      long own = 10 * seed + operands.size();
      boolean first = operands.isEmpty();
      if (name.equals("i")) {
        operands.add(device.vector(new Random(own).ints(cols, 0, rows).toArray()));
      } else if (Character.isLowerCase(name.charAt(0))) {
        DeviceVector vector = Host.random(dtype, rows, 1, own).uploadVector(device, dtype);
        boolean sorted = first && function.equals("searchSorted") && !dtype.isComplex();
        operands.add(sorted ? Linalg.sort(vector) : vector);
      } else if (first) {
        Host values = firstMatrix(operation, dtype, rows, cols, own);
        operands.add(Wrapper.ADJOINT.wrap(device, dtype, values).matrix());
      } else {
        int height = function.equals("matmul") ? cols : rows;
        operands.add(Host.random(dtype, height, cols, own).upload(device, dtype));
      }
    }
    return operands;
  }

  private static Host firstMatrix(Operation operation, DType dtype, int rows, int cols, long seed) {
    if (DEFINITE.contains(operation.function())) {
      Host root = Host.random(dtype, 3 * rows, rows, seed);
      // No other matrix of truth values is positive definite.
      return dtype == DType.BOOL ? Host.identity(rows) : root.adjoint().times(root).hermitian();
    }
    Host values = Host.random(dtype, needsSquare(operation) ? rows : cols, rows, seed).adjoint();
    if (needsHermitian(operation)) {
      return values.hermitian();
    }
    // Elimination of random truth values meets equal pivots, between which rounding decides.
    if (dtype == DType.BOOL && operation.function().equals("lu")) {
      return Host.of(rows, cols, (i, j) -> upperOnes(values, rows - 1 - i, j));
    }
    // A product that came to 0 or infinity would show nothing.
    return switch (operation.function()) {
      case "prod", "cumprod" -> Host.of(rows, cols, (i, j) -> factor(values.get(i, j), dtype));
      case "det" -> dtype.isFloating() && rows > 32 ? values.times(0.25) : values;
      default -> values;
    };
  }

  private static Complex upperOnes(Host values, int i, int j) {
    return i < j ? values.get(i, j) : i == j ? Host.ONE : Host.ZERO;
  }

  /** Returns a number of modulus near 1, or an odd integer. */
  private static Complex factor(Complex random, DType dtype) {
    if (!dtype.isFloating()) {
      return dtype == DType.BOOL ? random : Complex.of(2 * random.real() + 1, 0);
    }
    double stretch = Math.exp(random.real() / 8) / random.abs();
    return Complex.of(random.real() * stretch, random.imag() * stretch);
  }
}
