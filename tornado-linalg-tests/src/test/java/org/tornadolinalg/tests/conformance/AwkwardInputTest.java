package org.tornadolinalg.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.cli.catalogue.Operation;
import org.tornadolinalg.cli.catalogue.Trait;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** The device and the reference give the same answer, or the same exception, on awkward input. */
@Tag("long")
@Tag("jvm")
class AwkwardInputTest extends OnDevice {
  static List<Operation> operations() {
    return Catalogue.operations().stream().filter(entry -> isChosen(entry.function())).toList();
  }

  @ParameterizedTest
  @MethodSource("operations")
  void agreesOrFailsAlike(Operation operation) {
    List<String> faults = new ArrayList<>();
    inputs(operation)
        .forEach(
            (name, a) -> fault(operation, a).ifPresent(fault -> faults.add(name + ": " + fault)));
    assertThat(faults).isEmpty();
  }

  private static Map<String, DeviceMatrix> inputs(Operation operation) {
    Map<String, DeviceMatrix> inputs = new LinkedHashMap<>();
    inputs.put("0×0", DEVICE.zeroMatrix(DType.F64, 0, 0));
    inputs.put("0×3", DEVICE.zeroMatrix(DType.C128, 0, 3));
    inputs.put("3×0", DEVICE.zeroMatrix(DType.F64, 3, 0));
    inputs.put("NaN", DEVICE.matrix(new double[][] {{1, Double.NaN}, {Double.NaN, 4}}));
    inputs.put(
        "infinite diagonal",
        DEVICE.vector(new double[] {Double.POSITIVE_INFINITY, 2}).asDiagonal());
    for (DType dtype : List.of(DType.F64, DType.C128)) {
      for (Wrapper wrapper : Wrapper.ALL) {
        inputs.put(wrapper + " " + dtype, wrapper.sample(DEVICE, dtype, 6, 6, 1).matrix());
      }
      Host definite = Host.random(dtype, 9, 5, 2).adjoint().times(Host.random(dtype, 9, 5, 2));
      if (!operation.has(Trait.OVERFLOWS)) {
        inputs.put("huge " + dtype, definite.times(1e200).upload(DEVICE, dtype));
      }
      inputs.put("tiny " + dtype, definite.times(1e-200).upload(DEVICE, dtype));
      if (!operation.has(Trait.NEEDS_FULL_RANK)) {
        inputs.put(
            "rank 2 " + dtype,
            Host.random(dtype, 20, 2, 3).times(Host.random(dtype, 2, 12, 4)).upload(DEVICE, dtype));
        inputs.put("ones " + dtype, DEVICE.fullMatrix(dtype, 20, 20, 1));
        inputs.put("zeros " + dtype, DEVICE.zeroMatrix(dtype, 4, 4));
      }
    }
    return inputs;
  }

  private static Optional<String> fault(Operation operation, DeviceMatrix a) {
    Map<String, String> options = new HashMap<>(operation.sampleOptions(a.dtype()).getFirst());
    if (operation.takes("axis")) {
      options.put("axis", "1");
    }
    Call call = operation.call(operation.operandsFrom(a), options);
    Object found = outcome(call::run);
    Object wanted = outcome(call::reference);
    if (found instanceof DeviceArray result && wanted instanceof Expected expected) {
      double error = expected.relativeError(result);
      return Double.isFinite(error) && error <= expected.tolerance()
          ? Optional.empty()
          : Optional.of("error " + error + " over " + expected.tolerance());
    }
    return found.getClass() == wanted.getClass()
        ? Optional.empty()
        : Optional.of(found + " against " + wanted);
  }

  private static Object outcome(Supplier<?> work) {
    try {
      return work.get();
    } catch (LinalgException e) {
      return e;
    }
  }
}
