package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.logDet;

import java.util.List;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.LogDet;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class DeterminantTest extends OnDevice {
  static Complex byEjml(Host a) {
    ZMatrixRMaj copy = new ZMatrixRMaj(a.rows(), a.cols());
    for (int i = 0; i < a.rows(); i++) {
      for (int j = 0; j < a.cols(); j++) {
        copy.set(i, j, a.get(i, j).real(), a.get(i, j).imag());
      }
    }
    Complex_F64 det = CommonOps_ZDRM.det(copy);
    return Complex.of(det.real, det.imaginary);
  }

  @Test
  void agreesWithEjmlOnEveryWrapper() {
    for (DType dtype : List.of(F64, C64)) {
      for (Wrapper wrapper : ON_TORNADO ? List.of(Wrapper.DENSE) : Wrapper.ALL) {
        Wrapper.Sample a = SolveTest.invertible(wrapper, dtype, 10);
        Complex expected = byEjml(a.dense());
        double tolerance = 300 * dtype.epsilon();
        assertThat(det(a.matrix()).complexValue().minus(expected).abs())
            .as("%s %s", wrapper, dtype)
            .isLessThan(tolerance * expected.abs());
        LogDet log = logDet(a.matrix());
        assertThat(log.logAbs().dtype()).isEqualTo(dtype.realType());
        assertThat(log.logAbs().doubleValue())
            .isCloseTo(Math.log(expected.abs()), within(tolerance));
        Complex sign = expected.times(Complex.of(1 / expected.abs(), 0));
        assertThat(log.sign().complexValue().minus(sign).abs()).isLessThan(tolerance);
      }
    }
  }

  @Test
  void countsSwapsAcrossPanels() {
    for (int n : new int[] {70, 71}) {
      Host cycle = Host.of(n, n, (i, j) -> j == (i + 1) % n ? Host.ONE : Host.ZERO);
      assertThat(det(cycle.upload(DEVICE, F64)).doubleValue()).isEqualTo(n % 2 == 0 ? -1 : 1);
    }
  }

  @Test
  void overflowsOnlyIfTheAnswerDoes() {
    double[] entries = new double[600];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = i < 300 ? 0x1p1000 : 0x1p-1000;
    }
    entries[0] *= -3;
    assertThat(det(DEVICE.vector(entries).asDiagonal()).doubleValue()).isEqualTo(-3);
    assertThat(determinantOfDiagonal(Double.MIN_VALUE, 0x1p1023, 0x1p51)).isEqualTo(1);
    assertThat(determinantOfDiagonal(Double.MAX_VALUE, 4, 0.25)).isEqualTo(Double.MAX_VALUE);
    assertThat(determinantOfDiagonal(0x1p-1000, 0x1p-74)).isEqualTo(Double.MIN_VALUE);
    assertThat(determinantOfDiagonal(1e200, -1e200)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(determinantOfDiagonal(1e-200, 1e-200)).isZero();
    Dense overflowsInElimination =
        DEVICE.matrix(
            new double[][] {
              {0x1p1023, 0x1p1023, 0, 0},
              {-0x1p1023, 0x1p1023, 0, 0},
              {0, 0, 0x1p-1000, 0},
              {0, 0, 0, 0x1p-1000}
            });
    assertThat(det(overflowsInElimination).doubleValue()).isEqualTo(0x1p47);

    Host a = Host.random(F64, 10, 10, 3);
    assertThat(logDet(a.times(1e200).upload(DEVICE, F64)).logAbs().doubleValue())
        .isCloseTo(Math.log(byEjml(a).abs()) + 2000 * Math.log(10), within(1e-11));
  }

  @Test
  @Tag("jvm")
  void keepsTheRangeOfAFloat() {
    float[] entries = {Float.MIN_VALUE, 0x1p127f, 0x1p127f, 0x1p-105f, 3};
    assertThat(det(DEVICE.vector(entries).asDiagonal()).dtype()).isEqualTo(F32);
    assertThat(det(DEVICE.vector(entries).asDiagonal()).doubleValue()).isEqualTo(3);
    assertThat(det(DEVICE.matrix(new int[][] {{5, 2}, {7, 4}})).doubleValue())
        .isCloseTo(6, within(1e-14));
  }

  private static double determinantOfDiagonal(double... entries) {
    return det(DEVICE.vector(entries).asDiagonal()).doubleValue();
  }

  @Test
  void ofSingularEmptyAndBadMatrices() {
    Dense singular = DEVICE.matrix(new double[][] {{1, 2}, {2, 4}});
    assertThat(det(singular).doubleValue()).isZero();
    assertThat(logDet(singular).sign().doubleValue()).isZero();
    assertThat(logDet(singular).logAbs().doubleValue()).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(det(DEVICE.zeroMatrix(F64, 0, 0)).doubleValue()).isEqualTo(1);
    assertThat(logDet(DEVICE.identity(F64, 0)).logAbs().doubleValue()).isZero();
    assertThatThrownBy(() -> determinantOfDiagonal(1, Double.NaN))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> det(DEVICE.zeroMatrix(F64, 2, 3))).isInstanceOf(ShapeException.class);
  }
}
