package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.logDet;
import static org.tornadolinalg.Linalg.lu;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.tryCholesky;
import static org.tornadolinalg.tests.solve.Matrices.real;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Square systems whose scales, growth or near singularity mislead a plain elimination. */
class ConditioningTest extends OnDevice {
  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void aLargeRowDoesNotWinThePivot(DType dtype) {
    Dense a = real(new double[] {2, 2e20}, new double[] {1, 1}).upload(DEVICE, dtype);
    DeviceVector b = real(new double[] {2e20, 2}).uploadVector(DEVICE, dtype);
    Host ones = real(new double[] {1, 1}).transpose();
    ones.assertMatches("solve", solve(a, b), 4);
    ones.assertMatches("lu", lu(a).solve(b), 4);
    real(new double[] {-5e-21, 1}, new double[] {5e-21, -1e-20}).assertMatches("inv", inv(a), 4);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void rowsAtBothEndsOfTheRangeKeepTheirDeterminant(DType dtype) {
    double far = dtype.realType() == F32 ? 1e30 : 1e200;
    Dense a = real(new double[] {far, far}, new double[] {2 / far, 1 / far}).upload(DEVICE, dtype);
    Host expected = real(new double[] {-1});
    expected.assertMatches("rows", det(a), 8);
    expected.assertMatches("columns", det(a.transpose()), 8);
    expected.assertMatches("lu", lu(a).det(), 8);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void aMatrixThatIsOnlyBadlyScaledSolves(DType dtype) {
    int reach = dtype.realType() == F32 ? 50 : 480;
    SplittableRandom random = new SplittableRandom(7);
    for (int trial = 0; trial < (ON_TORNADO ? 4 : 48); trial++) {
      int n = new int[] {70, 2, 3, 9}[trial % 4];
      int[] rows = random.ints(n, -reach, reach).toArray();
      int[] cols = random.ints(n, -reach, reach).toArray();
      int[] none = new int[n];
      int[] left = trial % 3 == 1 ? none : rows;
      int[] right = trial % 3 == 2 ? none : cols;
      Host core = Matrices.dominant(dtype, n, trial);
      Host y = Host.random(dtype, n, 1, trial);
      Dense a = scaled(core, left, right).upload(DEVICE, dtype);
      Dense b = scaled(core.times(y), left, none).upload(DEVICE, dtype);
      double bound = 50 * dtype.epsilon();
      assertThat(y.errorOf(scaled(Host.of(solve(a, b)), right, none)))
          .as("solve, trial %d", trial)
          .isLessThan(bound);
      Host inverse = scaled(Host.of(inv(a)), right, left);
      assertThat(Host.identity(n).errorOf(inverse.times(core)))
          .as("inv, trial %d", trial)
          .isLessThan(bound);
      double logarithm =
          logDet(core.upload(DEVICE, dtype)).logAbs().doubleValue()
              + Math.log(2) * (Arrays.stream(left).sum() + Arrays.stream(right).sum());
      assertThat(logDet(a).logAbs().doubleValue())
          .as("logDet, trial %d", trial)
          .isCloseTo(logarithm, within(bound * (n + Math.abs(logarithm))));
    }
  }

  private static Host scaled(Host a, int[] rows, int[] cols) {
    return Host.of(
        a.rows(),
        a.cols(),
        (i, j) -> a.get(i, j).times(Complex.of(Math.scalb(1.0, rows[i] + cols[j]), 0)));
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void pivotsThatDoubleAtEachStepDoNoHarm(DType dtype) {
    int n = 60;
    Complex unit = dtype.isComplex() ? Complex.of(0, 1) : Host.ONE;
    Host wilkinson =
        Host.of(n, n, (i, j) -> j == n - 1 ? unit : Complex.of(i == j ? 1 : j < i ? -1 : 0, 0));
    Host x = Host.random(dtype, n, 2, 3);
    Dense a = wilkinson.upload(DEVICE, dtype);
    Dense b = wilkinson.times(x).upload(DEVICE, dtype);
    x.assertMatches("solve", solve(a, b), 2 * n);
    x.assertMatches("lu", lu(a).solve(b), 2 * n);
    x.assertMatches("inv", matmul(inv(a), b), 8 * n);
    Host.of(1, 1, (_, _) -> unit).times(0x1p59).assertMatches("det", det(a), 8 * n);
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void whatIsSingularToWorkingPrecisionIsRefused(DType dtype) {
    List<Host> singular =
        List.of(
            real(new double[] {1, 2, 3}, new double[] {4, 5, 6}, new double[] {7, 8, 9}),
            real(new double[] {3, 3}, new double[] {1, 1}),
            real(new double[] {0.1, 0.3}, new double[] {0.7e9, 2.1e9}),
            Host.random(dtype, 70, 69, 1).times(Host.random(dtype, 69, 70, 2)));
    for (Host matrix : singular) {
      Dense a = matrix.upload(DEVICE, dtype);
      DeviceVector b = DEVICE.fullVector(dtype, a.rows(), 1);
      assertSingular(() -> inv(a));
      assertSingular(() -> solve(a, b));
      assertSingular(() -> matrixPower(a, -2));
      assertSingular(() -> inv(Kronecker.of(a, a)));
    }
    Dense a = singular.getFirst().upload(DEVICE, dtype);
    DeviceVector b = DEVICE.fullVector(dtype, 3, 1);
    assertSingular(() -> qr(a).solve(b));
    assertSingular(() -> eigh(matmul(a, a.adjoint())).solve(b));
  }

  private static void assertSingular(Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOf(SingularMatrixException.class)
        .hasMessageContaining("lstsq");
  }

  @Test
  @Tag("jvm")
  void everyProductOfThinnerMatricesIsRefused() {
    for (int seed = 0; seed < 400; seed++) {
      DType dtype = Types.sample().get(seed % 4);
      int n = 2 + seed % 23;
      Dense a =
          Host.random(dtype, n, n - 1, seed)
              .times(Host.random(dtype, n - 1, n, -seed))
              .upload(DEVICE, dtype);
      assertSingular(() -> inv(a));
    }
  }

  @ParameterizedTest
  @MethodSource("org.tornadolinalg.tests.solve.Types#sample")
  void aCholeskyFactorThatRoundingLetThroughDoesNotSolve(DType dtype) {
    int factored = 0;
    for (int seed = 0; seed < (ON_TORNADO ? 20 : 200); seed++) {
      int n = 2 + seed * 7 % 69;
      Host thin = Host.random(dtype, n, n - 1, seed);
      Cholesky factor = tryCholesky(thin.times(thin.adjoint()).upload(DEVICE, dtype));
      if (factor.isPositiveDefinite()) {
        factored++;
        assertSingular(() -> factor.solve(DEVICE.fullVector(dtype, n, 1)));
      }
    }
    assertThat(factored).isPositive();
  }

  @Test
  void aCovarianceInAnyUnitsSolves() {
    int[] units = {0, 400, -400, 90, -3, 17, -250, 1, 2, 3, 300};
    Host a = scaled(Matrices.hilbert(11), units, units);
    Host first = Host.of(11, 1, (i, _) -> i == 0 ? Host.ONE : Host.ZERO);
    Dense x = cholesky(a.upload(DEVICE, F64)).solve(a.times(first).upload(DEVICE, F64));
    assertThat(first.errorOf(scaled(Host.of(x), units, new int[1]))).isLessThan(0.05);
  }

  @Test
  void aFewRightDigitsAreEnough() {
    Host hilbert = Matrices.hilbert(11);
    Host first = Host.of(11, 1, (i, _) -> i == 0 ? Host.ONE : Host.ZERO);
    Dense x = solve(hilbert.upload(DEVICE, F64), hilbert.times(first).upload(DEVICE, F64));
    assertThat(first.errorOf(Host.of(x))).isLessThan(0.05);
    assertSingular(() -> inv(Matrices.hilbert(13).upload(DEVICE, F64)));
  }

  @Test
  void inverseIterationMaySolveWithASingularMatrix() {
    // The second difference, less its least eigenvalue, whose eigenvector is half a sine wave.
    int n = 9;
    double angle = Math.PI / (n + 1);
    Host shifted =
        Host.of(
            n,
            n,
            (i, j) -> Complex.of(i == j ? 2 * Math.cos(angle) : Math.abs(i - j) == 1 ? -1 : 0, 0));
    Host x = Host.of(lu(shifted.upload(DEVICE, F64)).solve(DEVICE.fullVector(F64, n, 1)));
    Host wave = Host.of(n, 1, (i, _) -> Complex.of(Math.sin(angle * (i + 1)), 0));
    assertThat(wave.errorOf(x.times(1 / x.get(n / 2, 0).real()))).isLessThan(1e-13);
  }
}
