package org.tornadolinalg.tests.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.convert;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

/** The arithmetic methods of each class of array, against the host's arithmetic. */
@Tag("once")
class OperatorsTest extends OnDevice {
  private static final Complex Z = Complex.of(2, -3);

  @Test
  void scalars() {
    DeviceScalar x = DEVICE.scalar(F64, 6);
    DeviceScalar y = DEVICE.scalar(F64, 4);
    assertThat(
            List.of(
                x.plus(y), x.minus(y), x.times(y), x.div(y), x.times(3), x.div(8), x.unaryMinus()))
        .map(DeviceScalar::doubleValue)
        .containsExactly(10.0, 2.0, 24.0, 1.5, 18.0, 0.75, -6.0);
    assertThat(x.times(Z).complexValue()).isEqualTo(Complex.of(12, -18));
    assertThat(convert(x, I32).intValue()).isEqualTo(6);
  }

  @Test
  void vectors() {
    Host hostX = Host.random(C128, 5, 1, 1);
    Host hostY = Host.random(C128, 5, 1, 2);
    DeviceVector x = hostX.uploadVector(DEVICE, C128);
    DeviceVector y = hostY.uploadVector(DEVICE, C128);
    check(hostX, hostY, x.plus(y), x.minus(y), x.times(3), x.div(4), x.times(Z), x.unaryMinus());
  }

  @Test
  void denseMatrices() {
    Host hostA = Host.random(C128, 3, 5, 1);
    Host hostB = Host.random(C128, 3, 5, 2);
    Dense a = hostA.upload(DEVICE, C128);
    Dense b = hostB.upload(DEVICE, C128);
    check(hostA, hostB, a.plus(b), a.minus(b), a.times(3), a.div(4), a.times(Z), a.unaryMinus());
  }

  @Test
  void diagonalMatrices() {
    Host hostA = Host.random(C128, 4, 1, 1);
    Host hostB = Host.random(C128, 4, 1, 2);
    Diagonal a = hostA.uploadVector(DEVICE, C128).asDiagonal();
    Diagonal b = hostB.uploadVector(DEVICE, C128).asDiagonal();
    check(
        hostA.asDiagonal(),
        hostB.asDiagonal(),
        a.plus(b),
        a.minus(b),
        a.times(3),
        a.div(4),
        a.times(Z),
        a.unaryMinus());
    hostA.asDiagonal().times(hostB.asDiagonal()).assertMatches("product", a.times(b), 4);
  }

  @ParameterizedTest
  @EnumSource(Wrapper.class)
  void anyMatrix(Wrapper wrapper) {
    Sample first = wrapper.sample(DEVICE, C128, 4, 6, 1);
    Sample second = wrapper.sample(DEVICE, C128, 4, 6, 5);
    DeviceMatrix a = first.matrix();
    DeviceMatrix b = second.matrix();
    check(
        first.dense(),
        second.dense(),
        a.plus(b),
        a.minus(b),
        a.times(3),
        a.div(4),
        a.times(Z),
        a.unaryMinus());
  }

  /** Each class has its own transpose, adjoint and conj, so every chain of two is tried. */
  @ParameterizedTest
  @EnumSource(Wrapper.class)
  void viewsOfViews(Wrapper wrapper) {
    Sample sample = wrapper.sample(DEVICE, C128, 4, 6, 1);
    for (Sample view : views(sample)) {
      for (Sample twice : views(view)) {
        twice.dense().assertMatches("a view of " + view.matrix(), twice.matrix(), 4);
      }
    }
  }

  private static List<Sample> views(Sample a) {
    return List.of(
        new Sample(a.matrix().transpose(), a.dense().transpose()),
        new Sample(a.matrix().adjoint(), a.dense().adjoint()),
        new Sample(a.matrix().conj(), a.dense().adjoint().transpose()));
  }

  /** The results are a + b, a − b, 3a, a / 4, Z·a and −a. */
  private static void check(Host a, Host b, DeviceArray... results) {
    List<Host> expected =
        List.of(
            a.minus(b.times(-1)),
            a.minus(b),
            a.times(3),
            a.times(0.25),
            Host.of(a.rows(), a.cols(), (i, j) -> a.get(i, j).times(Z)),
            a.times(-1));
    for (int n = 0; n < expected.size(); n++) {
      expected.get(n).assertMatches("operator " + n, results[n], 8);
    }
  }
}
