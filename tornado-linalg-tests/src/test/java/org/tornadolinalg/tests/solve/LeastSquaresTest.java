package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.tests.solve.Matrices.Spectrum;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class LeastSquaresTest extends OnDevice {
  /** Asserts that the residual is orthogonal to A's columns. */
  static void assertMinimises(Host a, DeviceArray x, Host b, DType precision) {
    Host solution = Host.of(x);
    double scale = a.norm() * (a.norm() * solution.norm() + b.norm());
    assertThat(a.adjoint().times(a.times(solution).minus(b)).norm())
        .isLessThanOrEqualTo(30 * a.rows() * precision.epsilon() * scale);
  }

  /** Checks a matrix of known singular vectors against its exact pseudo-inverse. */
  private static void assertFits(DType dtype, DType sides, int m, int n, Spectrum s, double scale) {
    int count = Math.min(m, n);
    Host a = Matrices.general(dtype, m, n, s);
    Host inverse =
        Matrices.withValues(
            dtype,
            n,
            m,
            i -> s.value(i, count, dtype) == 0 ? 0 : 1 / s.value(i, count, dtype),
            200,
            100);
    Host b = Host.random(sides, m, 3, 5);
    LeastSquares<?> fit = lstsq(a.times(scale).upload(DEVICE, dtype), b.upload(DEVICE, sides));
    Host expected = inverse.times(b);
    assertThat(fit.solution().dtype()).isEqualTo(dtype.promote(sides).floatingType());
    assertThat(fit.rank()).isEqualTo(s == Spectrum.DEFICIENT ? (count + 1) / 2 : count);
    assertReproduces(s + " " + m + "×" + n, expected, Host.of(fit.solution()).times(scale), dtype);
    assertThat(fit.residualNorm().doubleValue())
        .isCloseTo(a.times(expected).minus(b).norm(), within(30 * m * dtype.epsilon() * b.norm()));
  }

  @Test
  void givesTheSolutionOfLeastNorm() {
    for (DType dtype : ON_TORNADO ? List.of(F64) : Types.sample()) {
      for (int[] shape : new int[][] {{1, 1}, {70, 33}, {33, 70}, {34, 34}, {0, 3}, {3, 0}}) {
        for (Spectrum spectrum : List.of(Spectrum.EVEN, Spectrum.DEFICIENT)) {
          assertFits(dtype, dtype, shape[0], shape[1], spectrum, 1);
        }
      }
    }
  }

  @Test
  @Tag("jvm")
  void aVeryTallFitIsRightInEveryType() {
    for (DType dtype : List.of(DType.F32, F64, DType.C64, DType.C128)) {
      Host a = Host.random(dtype, 40_003, 7, 1);
      Host x = Host.random(dtype, 7, 2, 2);
      Host noisy = Host.random(dtype, 40_003, 2, 3);
      var matrix = a.adjoint().upload(DEVICE, dtype).adjoint();
      Dense exact = a.times(x).upload(DEVICE, dtype);
      x.assertMatches("lstsq", lstsq(matrix, exact).solution(), 20);
      DeviceArray found = lstsq(matrix, noisy.upload(DEVICE, dtype)).solution();
      assertThat(a.adjoint().times(a.times(Host.of(found)).minus(noisy)).norm())
          .isLessThan(10 * dtype.epsilon() * a.norm() * noisy.norm());
    }
  }

  @Test
  @Tag("jvm")
  void aVeryTallFitKeepsATinyColumnAndDropsARepeatedOne() {
    double[][] a = new double[30_000][];
    double[] b = new double[a.length];
    for (double second : new double[] {1e-300, 0}) {
      for (int i = 0; i < a.length; i++) {
        a[i] = new double[] {i % 2, second == 0 ? i % 2 : second * (1 - i % 2)};
        b[i] = 4 * a[i][0] + 4 * a[i][1];
      }
      assertThat(lstsq(DEVICE.matrix(a), DEVICE.vector(b)).rank()).isEqualTo(second == 0 ? 1 : 2);
    }
  }

  @Test
  void takesExtremeScales() {
    for (double scale : new double[] {1e200, 1e-200}) {
      for (Spectrum spectrum : List.of(Spectrum.EVEN, Spectrum.DEFICIENT)) {
        assertFits(F64, F64, 20, 9, spectrum, scale);
        assertFits(F64, F64, 9, 20, spectrum, scale);
      }
    }
  }

  @Test
  @Tag("jvm")
  void takesMixedTypesAndEveryWrapper() {
    for (Pair<DType, DType> types : cross(List.of(F32, C64), List.of(F32, C128, I32))) {
      for (Spectrum spectrum : List.of(Spectrum.EVEN, Spectrum.DEFICIENT)) {
        assertFits(types.first(), types.second(), 20, 9, spectrum, 1);
        assertFits(types.first(), types.second(), 9, 20, spectrum, 1);
      }
    }
    for (Wrapper wrapper : Wrapper.ALL) {
      Wrapper.Sample a = wrapper.sample(DEVICE, C128, 12, 8, 1);
      Wrapper.Sample b = wrapper.sample(DEVICE, C128, 12, 4, 2);
      LeastSquares<?> fit = lstsq(a.matrix(), b.matrix());
      assertMinimises(a.dense(), fit.solution(), b.dense(), C128);
      assertThat(fit.residualNorm().doubleValue())
          .as(wrapper.name())
          .isCloseTo(
              a.dense().times(Host.of(fit.solution())).minus(b.dense()).norm(), within(1e-10));
    }
  }

  @Test
  void onlyAGivenToleranceDropsASmallColumn() {
    DeviceVector ones = DEVICE.fullVector(F64, 3, 1);
    Diagonal graded = DEVICE.vector(new double[] {2, 0x1p-8, 0x1p-600}).asDiagonal();
    Diagonal singular = DEVICE.vector(new double[] {2, 0, 0x1p-600}).asDiagonal();
    for (boolean dense : new boolean[] {false, true}) {
      DeviceMatrix a = dense ? graded.toDense() : graded;
      assertFit(lstsq(a, ones), 3, 0, 0.5, 0x1p8, 0x1p600);
      assertFit(lstsq(a, ones, Tolerance.relative(0)), 3, 0, 0.5, 0x1p8, 0x1p600);
      assertFit(lstsq(a, ones, Tolerance.relative(1e-12)), 2, 1, 0.5, 0x1p8, 0);
      assertFit(lstsq(a, ones, Tolerance.absolute(0x1p-8)), 1, Math.sqrt(2), 0.5, 0, 0);
      assertFit(lstsq(a, ones, Tolerance.absolute(2)), 0, Math.sqrt(3), 0, 0, 0);
      assertFit(lstsq(dense ? singular.toDense() : singular, ones), 1, Math.sqrt(2), 0.5, 0, 0);
    }
    assertFit(lstsq(DEVICE.zeroMatrix(F64, 3, 2), ones), 0, Math.sqrt(3), 0, 0);
  }

  private static void assertFit(
      LeastSquares<?> fit, int rank, double residual, double... solution) {
    assertThat(fit.rank()).isEqualTo(rank);
    assertThat(fit.solution()).isInstanceOf(DeviceVector.class);
    assertThat(fit.solution().toFlatDoubleArray()).containsExactly(solution, within(1e-13));
    assertThat(fit.residualNorm().doubleValue()).isCloseTo(residual, within(1e-14));
  }

  /** Differences of order n vanish on polynomials of lower degree, so they are the residual. */
  @Test
  void refinesAnIllConditionedFitWithALargeResidual() {
    int n = 8;
    Host powers = Host.of(21, n, (i, j) -> Complex.of(Math.pow(i, j), 0));
    double[] differences = {1, -8, 28, -56, 70, -56, 28, -8, 1};
    Host residual = Host.of(21, 1, (i, _) -> Complex.of(i <= n ? 1024 * differences[i] : 0, 0));
    for (DType dtype : ON_TORNADO ? List.of(F64) : List.of(F64, C128)) {
      Complex unit = Complex.of(1, dtype.isComplex() ? 2 : 0);
      Host a = Host.of(21, n, (i, j) -> powers.get(i, j).times(j % 2 == 0 ? unit : Host.ONE));
      Host x = Host.of(n, 1, (i, _) -> i % 3 == 0 ? unit : Host.ONE);
      DeviceVector b = a.times(x).minus(residual).uploadVector(DEVICE, dtype);
      for (double scale : new double[] {1, 0x1p660, 0x1p-660}) {
        DeviceArray found = lstsq(a.times(scale).upload(DEVICE, dtype), b).solution();
        // What remains is the rounding of the residual. QR alone errs by eps·‖b‖, 10⁴ times more.
        x.times(1 / scale).assertMatches("scale " + scale, found, residual.norm());
      }
    }
  }

  @Test
  void peaksBelowEightTimesTheInput() {
    for (int[] shape : new int[][] {{64, 64}, {400, 20}, {20, 400}}) {
      for (Spectrum spectrum : List.of(Spectrum.EVEN, Spectrum.DEFICIENT)) {
        Dense a = Matrices.general(F64, shape[0], shape[1], spectrum).upload(DEVICE, F64);
        DeviceVector b = DEVICE.fullVector(F64, shape[0], 1);
        assertThat(DEVICE.trace(() -> lstsq(a, b)).peakBytes())
            .as("%s %s", spectrum, a)
            .isLessThan(8 * a.size() * Double.BYTES);
      }
    }
  }

  @Test
  void refusesBadInput() {
    DeviceVector b = DEVICE.fullVector(F64, 3, 1);
    assertThatThrownBy(() -> lstsq(DEVICE.fullMatrix(F64, 3, 2, Double.NaN), b))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> lstsq(DEVICE.zeroMatrix(F64, 2, 3), b))
        .isInstanceOf(ShapeException.class);
  }
}
