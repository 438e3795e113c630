package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.cumprod;
import static org.tornadolinalg.Linalg.cumprodInto;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.cumsumInto;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class ScanTest extends OnDevice {
  @Test
  void lengthsRoundEveryBoundary() {
    for (int[] shape : Lines.shapes(ON_TORNADO)) {
      int cols = shape[1];
      double[] values = Lines.integers(shape[0] * cols, cols);
      double[] down = values.clone();
      double[] across = values.clone();
      for (int n = 0; n < values.length; n++) {
        down[n] += n < cols ? 0 : down[n - cols];
        across[n] += n % cols == 0 ? 0 : across[n - 1];
      }
      try (Scope _ = DEVICE.scope()) {
        Dense a = DEVICE.matrix(shape[0], cols, values);
        assertThat(Arrays.mismatch(cumsum(a, Axis.DOWN).toFlatDoubleArray(), down))
            .as("down %s", a)
            .isEqualTo(-1);
        assertThat(Arrays.mismatch(cumsum(a, Axis.ACROSS).toFlatDoubleArray(), across))
            .as("across %s", a)
            .isEqualTo(-1);
      }
    }
  }

  @Test
  void everyType() {
    for (DType dtype : ON_TORNADO ? List.of(C128, BOOL) : List.of(DType.values())) {
      Host x = Host.random(dtype, ON_TORNADO ? 3000 : 9000, 1, 1);
      DeviceVector onDevice = x.uploadVector(DEVICE, dtype);
      assertThat(cumsum(onDevice).dtype()).isEqualTo(dtype.isFloating() ? dtype : I64);
      Lines.scan(x, Axis.DOWN, Complex::plus).assertMatches("cumsum", cumsum(onDevice), 64);
      Host few = Host.random(dtype, 12, 1, 2);
      Lines.scan(few, Axis.DOWN, Complex::times)
          .assertMatches("cumprod", cumprod(few.uploadVector(DEVICE, dtype)), 16);
    }
  }

  @Test
  void everyWrapper() {
    for (Wrapper wrapper : ON_TORNADO ? List.of(Wrapper.HERMITIAN_LOWER) : Wrapper.ALL) {
      Wrapper.Sample a = wrapper.sample(DEVICE, C64, 66, 20, 4);
      for (Axis axis : Lines.AXES) {
        Lines.scan(a.dense(), axis, Complex::plus)
            .assertMatches(wrapper + " " + axis, cumsum(a.matrix(), axis), 8);
      }
    }
  }

  @Test
  @Tag("jvm")
  void aDestinationMayOverlap() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    cumsumInto(a.transpose(), Axis.DOWN, a);
    assertThat(a.toDoubleArray()).isDeepEqualTo(new double[][] {{1, 3}, {3, 7}});
    cumsumInto(DEVICE.vector(new double[] {5, 6}), a.column(1));
    assertThat(a.toDoubleArray()).isDeepEqualTo(new double[][] {{1, 5}, {3, 11}});
    assertThatThrownBy(() -> cumprodInto(a.row(0), DEVICE.zeroVector(F64, 3)))
        .isInstanceOf(ShapeException.class);
  }
}
