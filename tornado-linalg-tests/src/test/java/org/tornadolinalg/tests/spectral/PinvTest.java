package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.pinvInto;
import static org.tornadolinalg.Linalg.rank;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** The pseudo-inverse, against matrices built from a known SVD and against Penrose's conditions. */
class PinvTest extends OnDevice {
  private static final int[][] SHAPES = {
    {0, 0}, {0, 3}, {1, 1}, {1, 7}, {7, 1}, {32, 32}, {33, 31}, {40, 65}, {257, 33}
  };

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64", "C64", "C128"})
  void invertsTheKeptSingularValues(DType dtype) {
    for (Spectrum spectrum : List.of(Spectrum.SPREAD, Spectrum.RANK_DEFICIENT, Spectrum.ZERO)) {
      for (int[] shape : SHAPES) {
        int k = Math.min(shape[0], shape[1]);
        Host inverses =
            Host.of(
                k,
                1,
                (i, _) -> Complex.of(spectrum.value(i, k) == 0 ? 0 : 1 / spectrum.value(i, k), 0));
        Host expected =
            Spectrum.basis(dtype, shape[1], k, 10)
                .times(inverses.asDiagonal())
                .times(Spectrum.basis(dtype, shape[0], k, 1).adjoint());
        Dense a = spectrum.matrix(dtype, shape[0], shape[1], 1).upload(DEVICE, dtype);
        expected.assertMatches(spectrum + " pinv", pinv(a), 30.0 * Math.max(shape[0], shape[1]));
      }
    }
  }

  @Test
  void everyWrapperMeetsPenrosesConditions() {
    for (Pair<Wrapper, DType> pair :
        cross(Wrapper.ALL, ON_TORNADO ? List.of(C128) : List.of(DType.values()))) {
      Wrapper.Sample sample = pair.first().sample(DEVICE, pair.second(), 6, 4, 2);
      DeviceMatrix inverse = pinv(sample.matrix());
      Host a = sample.dense();
      Host x = Host.of(inverse);
      double tolerance = 100 * pair.second().epsilon() * a.norm() * x.norm();
      assertThat(inverse.dtype()).isEqualTo(pair.second().floatingType());
      assertThat(a.errorOf(a.times(x).times(a))).as("%s", pair).isLessThanOrEqualTo(tolerance);
      assertThat(x.errorOf(x.times(a).times(x))).as("%s", pair).isLessThanOrEqualTo(tolerance);
      assertThat(a.times(x).errorOf(a.times(x).adjoint()))
          .as("%s", pair)
          .isLessThanOrEqualTo(tolerance);
      assertThat(x.times(a).errorOf(x.times(a).adjoint()))
          .as("%s", pair)
          .isLessThanOrEqualTo(tolerance);
    }
  }

  @Test
  void diagonalHasTheCutoffOfItsDenseCopy() {
    Diagonal d =
        DEVICE
            .vector(
                new Complex[] {
                  Complex.of(3, 4), Complex.of(0, -0.5), Complex.of(0.0625, 0), Complex.of(1e-17, 0)
                })
            .asDiagonal();
    Map<Tolerance, Integer> ranks =
        Map.of(
            Tolerance.DEFAULT,
            3,
            Tolerance.relative(0.11),
            1,
            Tolerance.relative(0.09),
            2,
            Tolerance.absolute(0.0625),
            2,
            Tolerance.of(0.01, 0.02),
            2,
            Tolerance.absolute(5),
            0);
    ranks.forEach(
        (tolerance, rank) -> {
          Diagonal inverse = pinv(d, tolerance);
          assertThat(Arrays.stream(inverse.diagonal().toComplexArray()).filter(x -> x.abs() > 0))
              .as("%s", tolerance)
              .hasSize(rank);
          Host.of(inverse)
              .assertMatches("dense with " + tolerance, pinv(d.toDense(), tolerance), 30);
        });
  }

  @Test
  void diagonalCostsItsLength() {
    Diagonal d = DEVICE.fullVector(F64, 100_000, 4).asDiagonal();
    Trace trace = DEVICE.trace(() -> assertThat(pinv(d).rows()).isEqualTo(100_000));
    assertThat(trace.workItems()).isLessThan(300_000);
    assertThat(trace.bytesToHost()).isLessThanOrEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e200, 1e-200})
  void scaleDoesNotMatter(double scale) {
    for (Spectrum spectrum : List.of(Spectrum.SPREAD, Spectrum.RANK_DEFICIENT)) {
      Host a = spectrum.matrix(F64, 7, 5, 3);
      Host.of(pinv(a.upload(DEVICE, F64)))
          .times(1 / scale)
          .assertMatches("scaled", pinv(a.times(scale).upload(DEVICE, F64)), 200);
    }
  }

  @Test
  void fullRankTakesTheQrRouteInFewLaunches() {
    Dense a = DEVICE.randomMatrix(F64, 512, 512, 4);
    Trace trace = DEVICE.trace(() -> pinv(a));
    assertThat(trace.launches())
        .hasSizeLessThanOrEqualTo(300)
        .noneMatch(launch -> launch.kernel().matches(".*svd|jacobi.*"));
    assertThat(trace.hostReads()).isLessThanOrEqualTo(3);
    assertThat(trace.peakBytes()).isLessThan(8 * a.size() * 8);
  }

  /** The singular values are 1, but for one of 0.01; so the Frobenius norm is 8 times too large. */
  @ParameterizedTest
  @CsvSource({"0.002, false, 100", "0.009, true, 100", "0.011, true, 0"})
  void aTighterBoundSparesTheSvdOnlyIfNothingIsDropped(double rtol, boolean svd, double inverted) {
    int n = 65;
    Host u = Spectrum.basis(C128, n, n, 1);
    Host v = Spectrum.basis(C128, n, n, 10);
    Host values = Host.of(n, 1, (i, _) -> Complex.of(i == 0 ? 0.01 : 1, 0));
    Host inverses = Host.of(n, 1, (i, _) -> Complex.of(i == 0 ? inverted : 1, 0));
    Dense a = u.times(values.asDiagonal()).times(v.adjoint()).upload(DEVICE, C128);
    Host expected = v.times(inverses.asDiagonal()).times(u.adjoint());
    Trace trace =
        DEVICE.trace(
            () -> expected.assertMatches("pinv", pinv(a, Tolerance.relative(rtol)), 30.0 * n));
    assertThat(
            trace.launches().stream().anyMatch(launch -> launch.kernel().matches(".*svd|jacobi.*")))
        .isEqualTo(svd);
  }

  @Test
  void theSvdRouteStaysBelowEightTimesTheInput() {
    for (int rows : new int[] {130, 1025}) {
      Dense a = Spectrum.RANK_DEFICIENT.matrix(F64, rows, 130, 5).upload(DEVICE, F64);
      assertThat(DEVICE.trace(() -> pinv(a)).peakBytes()).isLessThan(8 * a.size() * 8);
    }
  }

  @Test
  void writesOverItsOwnOperand() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    assertThat(pinvInto(a, a).toFlatDoubleArray())
        .containsExactly(new double[] {-2, 1, 1.5, -0.5}, within(1e-14));
  }

  @Test
  void badInputIsRefused() {
    for (double bad : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
      Diagonal d = DEVICE.vector(new double[] {1, bad, 2}).asDiagonal();
      assertThatThrownBy(() -> pinv(d)).isInstanceOf(NonFiniteException.class);
      assertThatThrownBy(() -> pinv(d.toDense()))
          .isInstanceOf(NonFiniteException.class)
          .hasMessageContaining("pinv");
    }
    assertThatThrownBy(() -> Tolerance.relative(-1)).isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> Tolerance.absolute(Double.NaN))
        .isInstanceOf(InvalidArgumentException.class);
  }
}
