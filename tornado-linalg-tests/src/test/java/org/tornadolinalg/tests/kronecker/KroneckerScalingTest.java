package org.tornadolinalg.tests.kronecker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.sum;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class KroneckerScalingTest extends OnDevice {
  private static final List<UnaryOperator<DeviceMatrix>> SCALINGS =
      List.of(
          a -> a.times(0.1),
          a -> a.times(0),
          a -> a.times(Complex.of(1, -3)),
          a -> a.div(3),
          a -> a.times(DEVICE.scalar(F64, 0.1)),
          a -> a.div(DEVICE.scalar(C128, Complex.of(2, 1))),
          a -> (DeviceMatrix) multiply(DEVICE.scalar(F32, 3), a),
          DeviceMatrix::unaryMinus);

  @Test
  void givesAProductThatMatchesTheDenseCopy() {
    List<DType> types = List.of(F32, I32, C128);
    int turn = 0;
    for (Pair<Wrapper, UnaryOperator<DeviceMatrix>> pair :
        cross(List.of(Wrapper.values()), SCALINGS)) {
      DType dtype = types.get(turn++ % types.size());
      Dense wide = Host.random(F64, 3, 5, 2).upload(DEVICE, F64);
      Kronecker product = Kronecker.of(wide, pair.first().sample(DEVICE, dtype, 3, 3, 1).matrix());
      DeviceMatrix expected = pair.second().apply(product.toDense());
      DeviceMatrix scaled = pair.second().apply(product);
      wide.close();
      assertThat(scaled).isInstanceOf(Kronecker.class);
      assertThat(scaled.dtype()).isEqualTo(expected.dtype());
      Host.of(expected).assertMatches(pair.first() + " " + dtype, scaled, 8);
    }
  }

  @Test
  void sixteenFactorsTakeLittleMemory() {
    Kronecker product = Kronecker.of(Collections.nCopies(16, DEVICE.fullMatrix(F64, 2, 2, 0.5)));
    Trace trace =
        DEVICE.trace(
            () -> assertThat(sum(product.times(0.5).unaryMinus()).doubleValue()).isEqualTo(-32768));
    assertThat(trace.peakBytes()).isLessThan(100_000);
  }

  @Test
  void noFactorLeavesTheRange() {
    Dense large = DEVICE.fullMatrix(F64, 1, 1, 0x1p1000);
    Dense small = DEVICE.fullMatrix(F64, 1, 1, 0x1p-1000);
    for (double factor : List.of(0x1p500, 0x1p-500)) {
      for (Kronecker product : List.of(Kronecker.of(large, small), Kronecker.of(small, large))) {
        assertThat(product.times(factor).toFlatDoubleArray()).containsExactly(factor);
        assertThat(product.times(factor)).isInstanceOf(Kronecker.class);
      }
    }
    Dense both = DEVICE.matrix(new double[][] {{0x1p500, 1}});
    assertThat(Kronecker.of(both, both).times(0x1p600).toFlatDoubleArray()).endsWith(0x1p600);
  }

  @Test
  void aTriangularFactorKeepsItsExactZeros() {
    Dense infinite = DEVICE.fullMatrix(F64, 1, 5, Double.POSITIVE_INFINITY);
    Kronecker product = Kronecker.of(DEVICE.fullMatrix(F64, 2, 2, 1).unitUpper(), infinite);
    assertThat(product.times(2).column(0).toDoubleArray())
        .containsExactly(Double.POSITIVE_INFINITY, 0);
  }
}
