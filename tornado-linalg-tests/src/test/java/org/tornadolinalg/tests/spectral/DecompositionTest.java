package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.nullspace;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Eigh;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Svd;
import org.tornadolinalg.Trace;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** The SVD and eigh, held to LAPACK's threshold of 30·n·eps. */
class DecompositionTest extends OnDevice {
  private static final int[][] SHAPES = {
    {0, 3}, {3, 0}, {1, 1}, {1, 5}, {2, 2}, {17, 15}, {16, 16}, {31, 33}, {33, 32}, {70, 65}
  };
  private static final int[] ORDERS = {0, 1, 2, 15, 16, 17, 33, 65};

  static Stream<DType> types() {
    return Stream.of(F32, F64, C64, C128);
  }

  @ParameterizedTest
  @MethodSource("types")
  void svdReconstructsAndFindsKnownValues(DType dtype) {
    for (Spectrum spectrum : Spectrum.values()) {
      for (int[] shape : SHAPES) {
        Dense a = spectrum.matrix(dtype, shape[0], shape[1], 1).upload(DEVICE, dtype);
        Host values = spectrum.values(Math.min(shape[0], shape[1]));
        double epsilons = 30.0 * Math.max(shape[0], shape[1]);
        values.assertMatches(spectrum + " svd", checkSvd(a).singularValues(), epsilons);
        values.assertMatches(spectrum + " svdvals", svdvals(a), epsilons);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void eighReconstructsAndFindsKnownValues(DType dtype) {
    for (Spectrum spectrum : Spectrum.values()) {
      for (int n : ORDERS) {
        // Opposite signs give equal singular values, which a careless Jacobi would mix.
        double[] values =
            IntStream.range(0, n)
                .mapToDouble(i -> spectrum.value(i / 2 * 2, n) * (i % 2 == 0 ? 1 : -1))
                .sorted()
                .toArray();
        Host expected = Host.of(n, 1, (i, _) -> Complex.of(values[i], 0));
        Host basis = Spectrum.basis(dtype, n, n, 2);
        DeviceMatrix a =
            Wrapper.HERMITIAN_UPPER
                .wrap(DEVICE, dtype, basis.times(expected.asDiagonal()).times(basis.adjoint()))
                .matrix();
        expected.assertMatches(spectrum + " eigh", checkEigh(a).eigenvalues(), 30.0 * n);
        expected.assertMatches(spectrum + " eigvalsh", eigvalsh(a), 30.0 * n);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e200, 1e-200, 1e-310})
  void scaleDoesNotMatter(double scale) {
    Dense a = DEVICE.matrix(new double[][] {{3 * scale, 4 * scale}, {4 * scale, -3 * scale}});
    assertThat(svdvals(a).toDoubleArray())
        .containsExactly(new double[] {5 * scale, 5 * scale}, within(scale * 1e-12));
    assertThat(eigvalsh(a).toDoubleArray())
        .containsExactly(new double[] {-5 * scale, 5 * scale}, within(scale * 1e-12));
  }

  @Test
  void rowsAndColumnsOfVeryDifferentSizes() {
    Host random = Host.random(F64, 40, 35, 3);
    checkSvd(
        Host.of(40, 35, (i, j) -> random.get(i, j).times(Complex.of(Math.pow(10, -9.0 * j), 0)))
            .upload(DEVICE, F64));
    checkSvd(
        Host.of(
                40,
                35,
                (i, j) -> random.get(i, j).times(Complex.of(Math.pow(10, 7.0 * i - 280), 0)))
            .upload(DEVICE, F64));
    checkSvd(DEVICE.fullMatrix(F64, 40, 35, 1));
    checkEigh(DEVICE.fullMatrix(F64, 35, 35, 1));
  }

  @ParameterizedTest
  @CsvSource({"ash219.mtx, 85, 3", "west0067.mtx, 67, 130"})
  void publicMatricesHaveTheirPublishedRankAndCondition(String file, int rank, double condition) {
    Dense a = DEVICE.matrix(ArrayFiles.read(sharedData(file)));
    checkSvd(a);
    assertThat(rank(a)).isEqualTo(rank);
    assertThat(cond(a).doubleValue()).isCloseTo(condition, within(0.05 * condition));
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"494_bus.mtx, 2.4e6", "young1c.mtx, 4.2e2"})
  void largePublicMatrices(String file, double condition) {
    Dense a = DEVICE.matrix(ArrayFiles.read(sharedData(file)));
    double[] values = checkSvd(a).singularValues().toDoubleArray();
    assertThat(values[0] / values[values.length - 1])
        .isCloseTo(condition, within(0.05 * condition));
    checkEigh(a.hermitian());
  }

  @Test
  void decompositionsSolveForManyRightHandSides() {
    Host a = Spectrum.SPREAD.matrix(C128, 9, 6, 4);
    Host x = Host.random(C128, 6, 3, 5);
    x.assertMatches(
        "svd solve", svd(a.upload(DEVICE, C128)).solve(a.times(x).upload(DEVICE, C128)), 300);
    Host gram = a.adjoint().times(a);
    Eigh eigh = eigh(gram.upload(DEVICE, C128));
    x.assertMatches("eigh solve", eigh.solve(gram.times(x).upload(DEVICE, C128)), 300);
    assertThatThrownBy(() -> eigh.solve(DEVICE.zeroVector(C128, 5)))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> eigh(DEVICE.zeroMatrix(F64, 2, 2)).solve(DEVICE.zeroVector(F64, 2)))
        .isInstanceOf(SingularMatrixException.class);
  }

  @Test
  void nullspaceIsOrthonormalAndAnnihilated() {
    for (int[] shape : new int[][] {{4, 9}, {9, 6}, {0, 3}}) {
      Host a = Spectrum.RANK_DEFICIENT.matrix(C128, shape[0], shape[1], 6);
      Dense onDevice = a.upload(DEVICE, C128);
      int rank = (Math.min(shape[0], shape[1]) + 1) / 2;
      Host basis = Host.of(nullspace(onDevice));
      assertThat(rank(onDevice)).isEqualTo(rank);
      assertThat(basis.cols()).isEqualTo(shape[1] - rank);
      assertThat(a.times(basis).norm()).isLessThan(1e-14);
      assertThat(orthogonality(basis)).isLessThan(1e-14);
    }
    assertThat(cond(DEVICE.zeroMatrix(F64, 2, 2)).doubleValue()).isInfinite();
  }

  @Test
  void badInputIsRefused() {
    Dense nan = DEVICE.matrix(new double[][] {{1, Double.NaN}, {0, 1}});
    assertThatThrownBy(() -> svd(nan)).isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> eigh(nan)).isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> eigh(DEVICE.zeroMatrix(F64, 2, 3)))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("2×3");
  }

  @Test
  void noMatrixReachesTheHostAndMemoryStaysLow() {
    for (int rows : new int[] {130, 2000}) {
      Dense a = DEVICE.randomMatrix(F64, rows, 130, 7);
      Trace trace = DEVICE.trace(() -> svd(a));
      assertThat(trace.peakBytes()).isLessThan(8 * a.size() * 8);
      assertOneStatusWordASweep(trace);
    }
    assertOneStatusWordASweep(
        DEVICE.trace(() -> eigh(DEVICE.randomMatrix(F64, 130, 130, 8).hermitian())));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void closeEigenvaluesAreToldApart(int clusters) {
    int n = 300;
    Host values =
        Host.of(
            n, 1, (i, _) -> Complex.of((i % clusters == 0 ? 1 : -1) + 0x1p-26 * i / (n - 1), 0));
    Host q = Host.of(qr(DEVICE.normalMatrix(F64, n, n, 1)).q());
    Host a = q.times(values.asDiagonal()).times(q.adjoint());
    Eigh eigh = eigh(a.upload(DEVICE, F64));
    Host v = Host.of(eigh.eigenvectors());
    Host residual = a.times(v).minus(v.times(Host.of(eigh.eigenvalues()).asDiagonal()));
    assertThat(residual.norm()).isLessThan(10 * n * F64.epsilon());
  }

  /** A sweep over 130 columns is 17 launches, and one further read gives the scale. */
  private static void assertOneStatusWordASweep(Trace trace) {
    long sweeps =
        trace.launches().stream().filter(launch -> launch.kernel().equals("jacobi_apply")).count()
            / 9;
    // One more word gives the scale, and one whether a singular value is 0.
    assertThat(trace.hostReads()).isLessThanOrEqualTo((int) sweeps + 2);
    assertThat(trace.bytesToHost()).isLessThanOrEqualTo(8L * trace.hostReads());
  }

  private static Svd checkSvd(DeviceMatrix a) {
    Svd svd = svd(a);
    checkFactors(a, Host.of(svd.u()), Host.of(svd.singularValues()), Host.of(svd.v()));
    return svd;
  }

  private static Eigh checkEigh(DeviceMatrix a) {
    Eigh eigh = eigh(a);
    checkFactors(
        a, Host.of(eigh.eigenvectors()), Host.of(eigh.eigenvalues()), Host.of(eigh.eigenvectors()));
    return eigh;
  }

  private static void checkFactors(DeviceMatrix a, Host left, Host values, Host right) {
    double threshold = 30.0 * Math.max(a.rows(), a.cols()) * a.dtype().epsilon();
    Host dense = Host.of(a);
    Host scaled =
        Host.of(left.rows(), left.cols(), (i, j) -> left.get(i, j).times(values.get(j, 0)));
    assertThat(scaled.times(right.adjoint()).minus(dense).norm())
        .as("residual of %s", a)
        .isLessThanOrEqualTo(threshold * dense.norm());
    assertThat(Math.max(orthogonality(left), orthogonality(right)))
        .as("orthogonality for %s", a)
        .isLessThanOrEqualTo(threshold);
  }

  private static double orthogonality(Host basis) {
    return basis.adjoint().times(basis).minus(Host.identity(basis.cols())).norm();
  }
}
