package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;
import static org.tornadolinalg.tests.solve.Matrices.assertSolves;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Lu;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.solve.Matrices.Spectrum;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class LuTest extends OnDevice {
  private static final int[][] SHAPES = {
    {0, 0},
    {3, 0},
    {0, 3},
    {1, 1},
    {1, 5},
    {5, 1},
    {31, 31},
    {32, 32},
    {33, 33},
    {65, 65},
    {129, 129},
    {300, 33},
    {33, 300},
    {97, 64},
    {64, 97}
  };

  static void assertFactors(String what, Host a, Lu factors) {
    int[] order = factors.permutation().toIntArray();
    assertThat(order).containsExactlyInAnyOrder(IntStream.range(0, a.rows()).toArray());
    Host lower = Host.of(factors.lower());
    Host upper = Host.of(factors.upper());
    Host permuted = Host.of(a.rows(), a.cols(), (i, j) -> a.get(order[i], j));
    DType dtype = factors.upper().dtype();
    assertReproduces(what, permuted, lower.times(upper), dtype);
    double largest = 0;
    for (int j = 0; j < lower.cols(); j++) {
      assertThat(lower.get(j, j).minus(Host.ONE).abs()).isZero();
      for (int i = 0; i < lower.rows(); i++) {
        largest = Math.max(largest, lower.get(i, j).abs());
        if (i < j) {
          assertThat(lower.get(i, j).abs() + upper.get(j, i).abs()).isZero();
        }
      }
    }
    assertThat(largest).as("multipliers").isLessThanOrEqualTo(dtype.isComplex() ? 1.4143 : 1);
  }

  @Test
  void reconstructsEveryShapeAndSpectrum() {
    int turn = 0;
    for (DType dtype : Types.sample()) {
      for (int[] shape : SHAPES) {
        Spectrum spectrum = Spectrum.values()[turn++ % 4];
        Host a = Matrices.general(dtype, shape[0], shape[1], spectrum);
        assertFactors(spectrum.name(), a, lu(a.upload(DEVICE, dtype)));
      }
      Host random = Host.random(dtype, 100, 100, 1);
      assertFactors("random", random, lu(random.upload(DEVICE, dtype)));
    }
  }

  @Test
  void solvesForOtherTypesAndWrappers() {
    Host a = Host.random(F64, 70, 70, 1);
    Lu factors = lu(a.upload(DEVICE, F64));
    assertThat(List.of(factors.lower(), factors.upper())).hasOnlyElementsOfType(Triangular.class);
    for (Wrapper wrapper : ON_TORNADO ? List.of(Wrapper.ADJOINT) : Wrapper.ALL) {
      Wrapper.Sample b = wrapper.sample(DEVICE, C128, 70, 18, 2);
      assertSolves(wrapper.name(), a, factors.solve(b.matrix()), b.dense(), F64);
    }
    Host b = Host.random(F64, 70, 1, 3);
    assertSolves("a vector", a, factors.solve(b.uploadVector(DEVICE, F64)), b, F64);
  }

  @Test
  void givesTheDeterminant() {
    Lu factors = lu(DEVICE.matrix(new double[][] {{0, 2, 0}, {3, 0, 1}, {0, 0, 5}}));
    assertThat(factors.det().doubleValue()).isEqualTo(-30);
    assertThat(factors.logDet().sign().doubleValue()).isEqualTo(-1);
    assertThat(factors.logDet().logAbs().doubleValue()).isCloseTo(Math.log(30), within(1e-14));
    Lu wide = lu(DEVICE.zeroMatrix(F64, 2, 3));
    assertThatThrownBy(wide::det).isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> wide.solve(DEVICE.zeroVector(F64, 2)))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void factorsASingularMatrixButDoesNotSolveWithIt() {
    Host random = Host.random(F64, 70, 70, 1);
    Host a = Host.of(70, 70, (i, j) -> j == 40 || j == 66 ? Host.ZERO : random.get(i, j));
    Lu factors = lu(a.upload(DEVICE, F64));
    assertFactors("zero columns", a, factors);
    assertThat(factors.isSingular()).isTrue();
    assertThat(factors.det().doubleValue()).isZero();
    assertThatThrownBy(() -> factors.solve(DEVICE.zeroVector(F64, 70)))
        .isInstanceOfSatisfying(
            SingularMatrixException.class, e -> assertThat(e.index()).isEqualTo(40));
  }

  @Test
  void equalRowsOfASmallMatrixCancelExactly() {
    for (DType dtype : List.of(F64, C64)) {
      Host random = Host.random(dtype, 20, 20, 4);
      Host a = Host.of(20, 20, (i, j) -> random.get(i == 17 ? 2 : i, j));
      assertThat(lu(a.upload(DEVICE, dtype)).isSingular()).isTrue();
    }
  }

  @Test
  void findsNanAndInfinityWhereverTheyAre() {
    for (Host base :
        List.of(Host.random(F64, 70, 70, 1), Host.identity(70), Host.random(F64, 70, 90, 1))) {
      for (double value : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
        int last = base.cols() - 1;
        for (int[] at : new int[][] {{0, 0}, {0, last}, {69, 0}, {69, last}, {3, 4}, {65, 40}}) {
          Dense bad = Matrices.with(base, at[0], at[1], value).upload(DEVICE, F64);
          assertThatThrownBy(() -> lu(bad))
              .isInstanceOf(NonFiniteException.class)
              .hasMessageContaining("NaN");
        }
      }
    }
    assertThatThrownBy(() -> lu(DEVICE.matrix(new double[][] {{1e308, 1e308}, {-1e308, 1e308}})))
        .isInstanceOf(NonFiniteException.class)
        .hasMessageContaining("overflows");
  }

  @Test
  void closingFreesEverything() {
    Lu factors = lu(DEVICE.randomMatrix(F64, 5, 3, 1));
    DeviceMatrix lower = factors.lower();
    DeviceMatrix upper = factors.upper();
    factors.close();
    assertThat(lower.isClosed() && upper.isClosed()).isTrue();
    assertThatThrownBy(factors::permutation).isInstanceOf(ClosedException.class);
  }
}
