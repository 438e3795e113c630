package org.tornadolinalg.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.Scope;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Holds every entry of the catalogue to its reference, within the tolerance that it justifies. */
class CatalogueTest extends OnDevice {
  private static final Set<String> SQUARE =
      Set.of(
          "trace",
          "solve",
          "inv",
          "det",
          "logDet",
          "eigvalsh",
          "eigh",
          "matrixPower",
          "expm",
          "lanczos");
  private static final Set<String> DEFINITE = Set.of("cholesky", "conjugateGradient");
  private static final Set<String> ORDERED =
      Set.of("min", "max", "argmin", "argmax", "sort", "argsort", "searchSorted");

  /** The other tests of the suite, and cases.json, compile the other kernels there. */
  private static final Set<String> SAMPLED_ON_TORNADO =
      Set.of(
          "kron",
          "matmul",
          "pinv",
          "svd.u",
          "eigh.eigenvectors",
          "solve",
          "lstsq.solution",
          "qr.r",
          "sum",
          "argsort",
          "plus");

  static List<Operation> operations() {
    return Catalogue.operations().stream()
        .filter(op -> !ON_TORNADO || SAMPLED_ON_TORNADO.contains(op.name()))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("operations")
  void agreesOnTallAndWideInput(Operation operation) {
    for (DType dtype :
        ON_TORNADO ? List.of(DType.F64) : List.of(DType.F64, DType.C128, DType.F32, DType.C64)) {
      if (!(dtype.isComplex() && ORDERED.contains(operation.function()))) {
        check(operation, dtype, 13, 7, 1);
        check(operation, dtype, 5, 9, 2);
      }
    }
  }

  @Tag("once")
  @ParameterizedTest
  @MethodSource("operations")
  void agreesOnIntegersAndOneEntry(Operation operation) {
    check(operation, DType.I32, 6, 4, 3);
    check(operation, DType.F64, 1, 1, 4);
  }

  @Tag("long")
  @Tag("jvm")
  @ParameterizedTest
  @MethodSource("operations")
  void toleranceHoldsOverSizesAndSeeds(Operation operation) {
    Random random = new Random(operation.name().hashCode());
    for (int seed = 0; seed < 40; seed++) {
      DType dtype = DType.values()[seed % (ORDERED.contains(operation.function()) ? 2 : 4)];
      int limit = seed < 32 || operation.name().equals("kron") ? 12 : 70;
      try (Scope _ = DEVICE.scope()) {
        check(operation, dtype, 1 + random.nextInt(limit), 1 + random.nextInt(limit), seed);
      }
    }
  }

  private static void check(Operation operation, DType dtype, int rows, int cols, long seed) {
    for (Map<String, String> options : optionsOf(operation, dtype)) {
      Call call = operation.call(operands(operation, dtype, rows, cols, seed), options);
      DeviceArray result = call.run();
      Expected expected = call.reference();
      String what = operation + " " + options + " of " + call.operands();
      assertThat(result.dtype()).as(what).isEqualTo(expected.dtype());
      assertThat(expected.relativeError(result))
          .as("%s, held to %s", what, expected.toleranceReason())
          .isLessThanOrEqualTo(expected.tolerance());
    }
  }

  private static List<Map<String, String>> optionsOf(Operation operation, DType dtype) {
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
        yield operation.takes("rtol") && !ON_TORNADO
            ? List.of(Map.of(), Map.of("rtol", "0.4"))
            : List.of(Map.of());
      }
    };
  }

  private static List<DeviceArray> operands(
      Operation operation, DType dtype, int rows, int cols, long seed) {
    String function = operation.function();
    List<DeviceArray> operands = new ArrayList<>();
    for (String name : operation.operands()) {
      long own = 10 * seed + operands.size();
      boolean first = operands.isEmpty();
      if (name.equals("i")) {
        operands.add(DEVICE.vector(new Random(own).ints(cols, 0, rows).toArray()));
      } else if (Character.isLowerCase(name.charAt(0))) {
        DeviceVector vector = Host.random(dtype, rows, 1, own).uploadVector(DEVICE, dtype);
        operands.add(first && function.equals("searchSorted") ? Linalg.sort(vector) : vector);
      } else if (first && DEFINITE.contains(function)) {
        Host root = Host.random(dtype, 3 * rows, rows, own);
        operands.add(root.adjoint().times(root).upload(DEVICE, dtype));
      } else if (first && function.equals("lanczos")) {
        operands.add(Host.random(dtype, rows, rows, own).upload(DEVICE, dtype).hermitian());
      } else if (first) {
        operands.add(
            Host.random(dtype, SQUARE.contains(function) ? rows : cols, rows, own)
                .upload(DEVICE, dtype)
                .adjoint());
      } else {
        operands.add(
            Host.random(dtype, function.equals("matmul") ? cols : rows, cols, own)
                .upload(DEVICE, dtype));
      }
    }
    return operands;
  }

  @Test
  @Tag("once")
  void holdsEveryFunctionThatFitsACommandLine() {
    Set<String> needJava = Set.of("map", "mapReduce", "scan", "exclusiveScan", "tryCholesky");
    assertThat(Catalogue.operations()).extracting(Operation::name).doesNotHaveDuplicates();
    List<String> held = Catalogue.operations().stream().map(Operation::function).toList();
    assertThat(
            Arrays.stream(Linalg.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Method::getName)
                .filter(
                    name ->
                        !name.endsWith("Into") && !needJava.contains(name) && !held.contains(name))
                .distinct())
        .as("give each a method in Reference, and an Operation in a list of cli.catalogue")
        .isEmpty();
  }
}
