package org.tornadolinalg.tests.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.plus;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Catalogue;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.OnDevice;

/** A right result is never reported as a difference. */
@Tag("once")
class FalseDifferenceTest extends OnDevice {
  @Test
  void aSinglePrecisionKroneckerProductBesideADoubleOperand() {
    List<String> differences = new ArrayList<>();
    for (DType dtype : List.of(F32, C64)) {
      Dense factor = plus(DEVICE.randomMatrix(dtype, 2, 2, 1), DEVICE.identity(dtype, 2).times(3));
      Kronecker a = Kronecker.of(factor, factor.transpose(), factor);
      Dense b = DEVICE.randomMatrix(F64, 8, 8, 2);
      for (String name : "copy negate".split(" ")) {
        compare(Catalogue.find(name).call(List.of(a), Map.of()), name, differences);
      }
      compare(
          Catalogue.find("convert").call(List.of(a), Map.of("to", "c128")), "convert", differences);
      compare(
          Catalogue.find("axpy").call(List.of(a, b), Map.of("alpha", "2")), "axpy", differences);
      for (String name :
          "hcat vcat plus minus multiply divide matmul kron solve lstsq".split(" ")) {
        compare(Catalogue.find(name).call(List.of(a, b), Map.of()), name, differences);
        compare(Catalogue.find(name).call(List.of(b, a), Map.of()), name, differences);
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void entriesNearTheLargestDouble() {
    List<String> differences = new ArrayList<>();
    for (DType dtype : List.of(F64, C128)) {
      Dense a =
          plus(DEVICE.randomMatrix(dtype, 6, 6, 1), DEVICE.identity(dtype, 6).times(0.5))
              .times(0x1p1023);
      Dense b = DEVICE.randomMatrix(dtype, 6, 2, 2).times(0x1p1022);
      compare(Catalogue.find("logDet").call(List.of(a), Map.of()), "logDet", differences);
      for (String name : List.of("solve", "lstsq")) {
        compare(Catalogue.find(name).call(List.of(a, b), Map.of()), name, differences);
      }
    }
    assertThat(differences).isEmpty();
  }

  private static void compare(Call call, String name, List<String> differences) {
    Expected expected = call.reference();
    double error = expected.relativeError(call.run());
    if (!(error <= expected.tolerance() && expected.tolerance() < 1e-4)) {
      differences.add(
          "%s of %s: error %s, tolerance %s"
              .formatted(name, call.operands(), error, expected.tolerance()));
    }
  }

  @Test
  void truthValuesHaveNoNegatives() {
    DeviceVector x = DEVICE.vector(new boolean[] {true, false});
    assertThatThrownBy(() -> Reference.negate(x)).isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> Reference.minus(x, x)).isInstanceOf(InvalidArgumentException.class);
  }
}
