package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;
import static org.tornadolinalg.tests.solve.Matrices.assertSolves;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class MatrixFunctionsTest extends OnDevice {
  private static final List<Wrapper> WRAPPERS =
      ON_TORNADO ? List.of(Wrapper.DENSE, Wrapper.DIAGONAL) : Wrapper.ALL;

  private static void assertKeepsClass(DeviceMatrix a, DeviceMatrix result) {
    if (a instanceof Diagonal || a instanceof Triangular) {
      assertThat(result).hasSameClassAs(a);
    }
  }

  @Test
  void powersAreRepeatedProducts() {
    for (Wrapper wrapper : WRAPPERS) {
      Wrapper.Sample a = SolveTest.invertible(wrapper, C64, 10);
      Host expected = Host.identity(10);
      for (int exponent = 0; exponent <= 7; exponent++) {
        DeviceMatrix power = matrixPower(a.matrix(), exponent);
        assertReproduces(wrapper + "^" + exponent, expected, Host.of(power), C64);
        assertKeepsClass(a.matrix(), power);
        DeviceMatrix inverse = matrixPower(a.matrix(), -exponent);
        assertSolves(wrapper + "^-" + exponent, expected, inverse, Host.identity(10), C64);
        assertKeepsClass(a.matrix(), inverse);
        expected = expected.times(a.dense());
      }
    }
  }

  @Test
  void powersOfIntegersAndExtremeExponents() {
    DeviceMatrix fibonacci = matrixPower(DEVICE.matrix(new int[][] {{1, 1}, {1, 0}}), 70);
    assertThat(fibonacci.dtype()).isEqualTo(F64);
    assertThat(fibonacci.toDoubleArray()[0][1]).isEqualTo(190_392_490_709_135.0);
    Dense shear = DEVICE.matrix(new double[][] {{1, 1}, {0, 1}});
    for (int exponent : new int[] {Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      assertThat(matrixPower(shear, exponent).toDoubleArray()[0][1]).isEqualTo(exponent);
    }
    assertThat(matrixPower(DEVICE.zeroMatrix(F64, 0, 0), -3).size()).isZero();
    assertThatThrownBy(() -> matrixPower(DEVICE.zeroMatrix(F64, 2, 2), -1))
        .isInstanceOf(SingularMatrixException.class);
    assertThatThrownBy(() -> matrixPower(DEVICE.zeroMatrix(F64, 2, 3), 0))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void theExponentialIsItsSeries() {
    for (DType dtype : ON_TORNADO ? List.of(C64) : List.of(F64, C64)) {
      for (Wrapper wrapper : WRAPPERS) {
        Wrapper.Sample a = wrapper.sample(DEVICE, dtype, 10, 10, 1);
        Host series = Host.identity(10);
        for (int term = 60; term > 0; term--) {
          series = Host.identity(10).minus(a.dense().times(series).times(-1.0 / term));
        }
        DeviceMatrix result = expm(a.matrix());
        assertReproduces(wrapper.name(), series, Host.of(result), dtype);
        assertKeepsClass(a.matrix(), result);
      }
    }
  }

  @Test
  void theExponentialActsOnEigenvaluesOfAnySize() {
    int n = 35;
    for (DType dtype : Types.sample()) {
      for (double size : new double[] {1e-9, 0.2, 1, 30}) {
        Host a = Matrices.withValues(dtype, n, n, i -> size * Math.cos(i), 1, 1);
        Host expected = Matrices.withValues(dtype, n, n, i -> Math.exp(size * Math.cos(i)), 1, 1);
        assertReproduces("size " + size, expected, Host.of(expm(a.upload(DEVICE, dtype))), dtype);
      }
    }
  }

  @Test
  void aLargeEntryAboveTheDiagonalCausesNoNeedlessSquaring() {
    double[][] result = expm(DEVICE.matrix(new double[][] {{1, 1e8}, {0, -1}})).toDoubleArray();
    assertThat(result[0][0]).isCloseTo(Math.E, withinPercentage(1e-12));
    assertThat(result[0][1]).isCloseTo(1e8 * Math.sinh(1), withinPercentage(1e-12));
    assertThat(expm(DEVICE.matrix(new double[][] {{0, 1e200}, {0, 0}})).toFlatDoubleArray())
        .containsExactly(1, 1e200, 0, 1);
  }

  @Test
  void theExponentialOfExtremeEmptyAndBadMatrices() {
    Host definite = Matrices.real(new double[] {2, 1}, new double[] {1, 2});
    Host.identity(2).assertMatches("tiny", expm(definite.times(1e-200).upload(DEVICE, F64)), 1);
    Host.identity(2).assertMatches("zero", expm(DEVICE.zeroMatrix(F64, 2, 2)), 0);
    assertThat(Host.of(expm(definite.times(-1e200).upload(DEVICE, F64))).norm()).isZero();
    assertThat(expm(DEVICE.zeroMatrix(F64, 0, 0)).size()).isZero();
    assertThatThrownBy(() -> expm(DEVICE.fullMatrix(F64, 2, 2, Double.NaN)))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> expm(DEVICE.fullVector(F64, 2, Double.NaN).asDiagonal()))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> expm(DEVICE.zeroMatrix(F64, 2, 3))).isInstanceOf(ShapeException.class);
  }
}
