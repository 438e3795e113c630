package org.tornadolinalg.tests.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** Holds the reference to values worked out by hand and to identities, never to an operation. */
@Tag("once")
class ReferenceTest extends OnDevice {
  private static Host host(Expected expected) {
    return Host.of(expected.toHost());
  }

  private static double[] values(Expected expected) {
    HostArray host = expected.toHost();
    return IntStream.range(0, (int) host.size()).mapToDouble(host::getDouble).toArray();
  }

  @ParameterizedTest
  @EnumSource(Wrapper.class)
  void resolvesEveryWrapper(Wrapper wrapper) {
    Wrapper.Sample sample = wrapper.sample(DEVICE, DType.C128, 6, wrapper.isSquare() ? 6 : 4, 1);
    assertThat(sample.dense().errorOf(host(Reference.copy(sample.matrix())))).isLessThan(1e-15);
  }

  @ParameterizedTest
  @CsvSource({"9, 5, 3", "5, 9, 5", "40, 33, 33", "33, 40, 33", "32, 32, 10"})
  void complexPinvMeetsPenrosesConditions(int rows, int cols, int rank) {
    Host a = Host.random(DType.C128, rows, rank, 1).times(Host.random(DType.C128, rank, cols, 2));
    Host x = host(Reference.pinv(a.upload(DEVICE, DType.C128)));
    Host left = x.times(a);
    Host right = a.times(x);

    assertThat(a.errorOf(right.times(a))).isLessThan(1e-9);
    assertThat(x.errorOf(left.times(x))).isLessThan(1e-9);
    assertThat(left.errorOf(left.adjoint())).isLessThan(1e-9);
    assertThat(right.errorOf(right.adjoint())).isLessThan(1e-9);
  }

  @Test
  void cutsWithTheOperandsEpsilon() {
    assertThat(values(Reference.pinv(DEVICE.matrix(new float[][] {{1, 0}, {0, 0x1p-30f}}))))
        .containsExactly(1, 0, 0, 0);
    assertThat(values(Reference.pinv(DEVICE.matrix(new double[][] {{1, 0}, {0, 0x1p-30}}))))
        .containsExactly(1, 0, 0, 0x1p30);
  }

  @Test
  void findsTheEigenvaluesOfEveryMatrixOfOnes() {
    for (int n = 1; n <= 130; n++) {
      double[] wanted = new double[n];
      wanted[n - 1] = n;
      assertThat(values(Reference.eigvalsh(DEVICE.fullMatrix(DType.F64, n, n, 1))))
          .containsExactly(wanted, within(1e-11));
    }
  }

  @Test
  void anyBasisOfARepeatedEigenvalueAgreesButNoOtherMatrixDoes() {
    Expected vectors = Reference.eighVectors(DEVICE.vector(new double[] {1, 1, 2}).asDiagonal());

    assertThat(
            vectors.relativeError(
                DEVICE.matrix(new double[][] {{0.6, -0.8, 0}, {0.8, 0.6, 0}, {0, 0, -1}})))
        .isLessThan(1e-15);
    assertThat(
            vectors.relativeError(DEVICE.matrix(new double[][] {{1, 1, 0}, {0, 0, 0}, {0, 0, 1}})))
        .isGreaterThan(0.1);
    assertThat(
            vectors.relativeError(DEVICE.matrix(new double[][] {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}})))
        .isGreaterThan(0.1);
    assertThat(
            vectors.relativeError(DEVICE.matrix(new double[][] {{2, 0, 0}, {0, 1, 0}, {0, 0, 1}})))
        .isGreaterThan(0.1);
  }

  @Test
  void aNullSpaceAgreesInAnyBasis() {
    Expected nullspace = Reference.nullspace(DEVICE.matrix(new double[][] {{0, 0, 5}}));

    assertThat(
            nullspace.relativeError(
                DEVICE.matrix(new double[][] {{0.6, -0.8}, {0.8, 0.6}, {0, 0}})))
        .isLessThan(1e-15);
    assertThat(nullspace.relativeError(DEVICE.matrix(new double[][] {{1, 0}, {0, 0.6}, {0, 0.8}})))
        .isGreaterThan(0.1);
  }

  @Test
  void theExponentialOfASkewMatrixIsARotation() {
    assertThat(values(Reference.expm(DEVICE.matrix(new double[][] {{0, -10}, {10, 0}}))))
        .containsExactly(
            new double[] {Math.cos(10), -Math.sin(10), Math.sin(10), Math.cos(10)}, within(1e-14));
  }

  @Test
  void integersAreExactPastTheRangeOfADouble() {
    Dense large = DEVICE.matrix(new long[][] {{(1L << 30) + 1}});
    Expected sum = Reference.sum(DEVICE.vector(new long[] {1L << 60, 1}));

    assertThat(Reference.matmul(large, large).toHost().getLong(0))
        .isEqualTo((1L << 60) + (1L << 31) + 1);
    assertThat(sum.toHost().getLong(0)).isEqualTo((1L << 60) + 1);
    assertThat(sum.relativeError(DEVICE.scalar(DType.I64, 0x1p60))).isGreaterThan(sum.tolerance());
  }

  @Test
  void takesHostFunctions() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    DeviceVector x = DEVICE.vector(new double[] {10, 20});

    assertThat(values(Reference.map(v -> v * v, a))).containsExactly(1, 4, 9, 16);
    assertThat(values(Reference.map((u, v) -> u - v, a, x))).containsExactly(-9, -18, -7, -16);
    assertThat(values(Reference.outer(Complex::minus, x, x))).containsExactly(0, -10, 10, 0);
    assertThat(values(Reference.mapReduce(v -> v.times(v), Complex::plus, Host.ZERO, a)))
        .containsExactly(30);
    assertThat(values(Reference.mapReduce(v -> v, Complex::times, Host.ONE, a, Axis.ACROSS)))
        .containsExactly(2, 12);
    assertThat(values(Reference.scan(Complex::plus, x))).containsExactly(10, 30);
    assertThat(values(Reference.scan(Complex::times, a, Axis.DOWN))).containsExactly(1, 2, 3, 8);
    assertThat(values(Reference.exclusiveScan(Complex::plus, Host.ZERO, x))).containsExactly(0, 10);
    assertThat(values(Reference.exclusiveScan(Complex::times, Host.ONE, a, Axis.ACROSS)))
        .containsExactly(1, 1, 1, 3);
  }

  @Test
  void aFunctionsToleranceFollowsItsConditioning() {
    DeviceVector large = DEVICE.vector(new float[] {1000, 2000});
    assertThat(Reference.map(Math::sin, large).tolerance())
        .isGreaterThan(100 * Reference.map(Math::sqrt, large).tolerance());
  }

  @Test
  void nanAndInfinityMatchOnlyInPlace() {
    double infinity = Double.POSITIVE_INFINITY;
    Expected expected = Reference.copy(DEVICE.vector(new double[] {Double.NaN, infinity, 4}));

    assertThat(expected.relativeError(DEVICE.vector(new double[] {Double.NaN, infinity, 5})))
        .isEqualTo(0.25);
    assertThat(expected.relativeError(DEVICE.vector(new double[] {0, infinity, 4}))).isInfinite();
    assertThat(expected.relativeError(DEVICE.vector(new double[] {Double.NaN, -infinity, 4})))
        .isInfinite();
    assertThat(
            expected.relativeError(DEVICE.vector(new double[] {Double.NaN, infinity, Double.NaN})))
        .isInfinite();
    assertThatThrownBy(() -> expected.relativeError(DEVICE.zeroMatrix(DType.F64, 3, 1)))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void refusesWhatTheOperationsRefuse() {
    Dense singular = DEVICE.matrix(new double[][] {{1, 2}, {2, 4}});
    Diagonal indefinite = DEVICE.vector(new double[] {1, 1, 1, -1, 1}).asDiagonal();

    assertThatThrownBy(() -> Reference.inv(singular)).isInstanceOf(SingularMatrixException.class);
    assertThatThrownBy(() -> Reference.cholesky(indefinite))
        .isInstanceOfSatisfying(
            NotPositiveDefiniteException.class, e -> assertThat(e.index()).isEqualTo(3));
    assertThatThrownBy(() -> Reference.plus(singular, indefinite))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> Reference.copy(DEVICE.identity(DType.F32, 100_000)))
        .hasMessageContaining("too large for EJML");
  }
}
