package org.tornadolinalg.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.BatchOutcome;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.Scope;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;
import org.tornadolinalg.cli.catalogue.Trait;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.tests.support.OnDevice;

/** Holds every entry of the catalogue to its reference, within the tolerance that it justifies. */
class CatalogueTest extends OnDevice {
  static List<Operation> operations() {
    return Catalogue.operations().stream().filter(entry -> isChosen(entry.function())).toList();
  }

  @ParameterizedTest
  @MethodSource("operations")
  void agreesAcrossABlockInEveryType(Operation operation) {
    String chosen = System.getProperty("tornadolinalg.test.types", ".*");
    for (DType dtype : DType.values()) {
      if (dtype.name().matches(chosen)) {
        checkAcrossABlock(operation, dtype);
      }
    }
  }

  /** Panels are 32 or 64 wide, and a work group has 256 items. */
  private static void checkAcrossABlock(Operation operation, DType dtype) {
    if (operation.has(Trait.GROWS)) {
      check(operation, dtype, 17, 9, 1);
    } else if (Character.isLowerCase(operation.operands().getFirst().charAt(0))) {
      check(operation, dtype, 531, 300, 1);
    } else {
      check(operation, dtype, 70, 67, 1);
    }
  }

  @ParameterizedTest
  @MethodSource("operations")
  void agreesOnSmallTallAndWideInput(Operation operation) {
    for (DType dtype :
        ON_TORNADO ? List.of(DType.F64) : List.of(DType.F64, DType.C128, DType.F32, DType.C64)) {
      check(operation, dtype, 13, 7, 1);
      check(operation, dtype, 5, 9, 2);
    }
  }

  @Tag("once")
  @ParameterizedTest
  @MethodSource("operations")
  void agreesOnOneEntry(Operation operation) {
    check(operation, DType.F64, 1, 1, 4);
  }

  @Tag("long")
  @Tag("jvm")
  @ParameterizedTest
  @MethodSource("operations")
  void toleranceHoldsOverSizesAndSeeds(Operation operation) {
    Random random = new Random(operation.name().hashCode());
    for (int seed = 0; seed < 40; seed++) {
      DType dtype = DType.values()[seed % (operation.accepts(DType.C64) ? 4 : 2)];
      int limit = seed < 32 || operation.has(Trait.GROWS) ? 12 : 70;
      check(operation, dtype, 1 + random.nextInt(limit), 1 + random.nextInt(limit), seed);
    }
  }

  private static void check(Operation operation, DType dtype, int rows, int cols, long seed) {
    for (Map<String, String> options : operation.sampleOptions(dtype)) {
      try (Scope _ = DEVICE.scope()) {
        Call call =
            operation.call(operation.sampleOperands(DEVICE, dtype, rows, cols, seed), options);
        String what = operation + " " + options + " of " + call.operands();
        if (operation.accepts(dtype)) {
          assertAgrees(call, what);
        } else {
          assertThatThrownBy(call::run, what).isInstanceOf(InvalidArgumentException.class);
        }
      }
    }
  }

  private static void assertAgrees(Call call, String what) {
    DeviceArray result = call.run();
    Expected expected = call.reference();
    assertThat(result.dtype()).as(what).isEqualTo(expected.dtype());
    assertThat(expected.relativeError(result))
        .as("%s, held to %s", what, expected.toleranceReason())
        .isLessThanOrEqualTo(expected.tolerance());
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
                .filter(method -> method.getReturnType() != BatchOutcome.class)
                .map(Method::getName)
                .filter(
                    name ->
                        !name.endsWith("Into") && !needJava.contains(name) && !held.contains(name))
                .distinct())
        .as("give each a method in Reference, and an Operation in a list of cli.catalogue")
        .isEmpty();
  }
}
