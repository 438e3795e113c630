package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.tryCholesky;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;
import static org.tornadolinalg.tests.solve.Matrices.assertSolves;
import static org.tornadolinalg.tests.solve.Matrices.positiveDefinite;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.solve.Matrices.Spectrum;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class CholeskyTest extends OnDevice {
  private static void assertFactors(String what, Host a, Cholesky factors) {
    Host lower = Host.of(factors.lower());
    assertReproduces(what, a, lower.times(Host.of(factors.upper())), factors.lower().dtype());
    for (int i = 0; i < a.rows(); i++) {
      assertThat(lower.get(i, i).real()).isPositive();
      assertThat(lower.get(i, i).imag()).isCloseTo(0, within(0.0));
    }
  }

  @Test
  void reconstructsRoundTheBlockSizes() {
    for (DType dtype : Types.sample()) {
      int turn = 0;
      for (int n : new int[] {0, 1, 2, 31, 32, 33, 64, 65, 97, 129}) {
        Spectrum spectrum = Spectrum.INVERTIBLE.get(turn++ % 3);
        Host a = positiveDefinite(dtype, n, spectrum);
        Cholesky factors = cholesky(a.upload(DEVICE, dtype));
        assertThat(factors.lower()).isInstanceOf(Triangular.class);
        assertFactors(spectrum.name(), a, factors);
      }
    }
  }

  /** The update of a lower half skips tiles above the diagonal, and a GPU's are 128×64. */
  @Test
  void reconstructsAcrossSeveralTilesOfTheUpdate() {
    Host a = positiveDefinite(F64, 300, Spectrum.EVEN);
    assertFactors("large", a, cholesky(a.upload(DEVICE, F64)));
  }

  /** Every step is exact. On jvm, the first is the largest that is not halved. */
  @Tag("jvm")
  @ParameterizedTest
  @ValueSource(ints = {1024, 1025})
  void findsAKnownFactorOfALargeMatrix(int n) {
    List<Complex> turns =
        List.of(Complex.of(1, 0), Complex.I, Complex.of(-1, 0), Complex.of(0, -1));
    Host a =
        Host.of(n, n, (i, j) -> turns.get((i - j) & 3).times(Complex.of(Math.min(i, j) + 1, 0)));
    Host.of(n, n, (i, j) -> i < j ? Complex.of(0, 0) : turns.get((i - j) & 3))
        .assertMatches("factor", cholesky(a.upload(DEVICE, C64)).lower(), 0);
  }

  @Test
  void readsEachWrapperAndOnlyTheStoredHalfOfAHermitian() {
    Host a = positiveDefinite(C64, 35, Spectrum.EVEN);
    List<Wrapper> wrappers =
        ON_TORNADO
            ? List.of(Wrapper.HERMITIAN_LOWER)
            : List.of(
                Wrapper.ADJOINT,
                Wrapper.TRANSPOSE,
                Wrapper.STRIDED,
                Wrapper.HERMITIAN_UPPER,
                Wrapper.HERMITIAN_LOWER);
    for (Wrapper wrapper : wrappers) {
      assertFactors(wrapper.name(), a, cholesky(wrapper.wrap(DEVICE, C64, a).matrix()));
    }
    Complex nan = Complex.of(Double.NaN, Double.NaN);
    Host spoiled =
        Host.of(
            35,
            35,
            (i, j) -> i > j ? nan : i < j ? a.get(i, j) : Complex.of(a.get(i, i).real(), 7));
    assertFactors("NaN below", a, cholesky(spoiled.upload(DEVICE, C64).hermitian()));
  }

  @Test
  void solvesForOtherTypesAndGivesTheLogDeterminant() {
    Host a = Matrices.withValues(F64, 70, 70, i -> i + 1, 1, 1);
    Cholesky factors = cholesky(a.upload(DEVICE, F64));
    Wrapper.Sample sides = Wrapper.ADJOINT.sample(DEVICE, C64, 70, 19, 2);
    DeviceMatrix x = factors.solve(sides.matrix());
    assertThat(x.dtype()).isEqualTo(C128);
    assertSolves("complex sides", a, x, sides.dense(), F64);
    Host b = Host.random(F64, 70, 1, 3);
    assertSolves("a vector", a, factors.solve(b.uploadVector(DEVICE, F64)), b, F64);
    double logFactorial = 0;
    for (int i = 1; i <= 70; i++) {
      logFactorial += Math.log(i);
    }
    assertThat(factors.logDet().logAbs().doubleValue()).isCloseTo(logFactorial, within(1e-11));
    assertThatThrownBy(() -> factors.solve(DEVICE.zeroVector(F64, 69)))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("70 rows");
  }

  @Test
  void solvesWithAComplexFactor() {
    Host a = positiveDefinite(C64, 70, Spectrum.EVEN);
    Host b = Host.random(C64, 70, 3, 3);
    assertSolves("solve", a, cholesky(a.upload(DEVICE, C64)).solve(b.upload(DEVICE, C64)), b, C64);
  }

  @Test
  void namesTheFirstPivotThatIsNotPositive() {
    Host a = positiveDefinite(F64, 70, Spectrum.EVEN);
    for (int index : new int[] {0, 5, 32, 69}) {
      Dense bad = Matrices.with(a, index, index, 0).upload(DEVICE, F64);
      assertThatThrownBy(() -> cholesky(bad))
          .isInstanceOfSatisfying(
              NotPositiveDefiniteException.class, e -> assertThat(e.index()).isEqualTo(index));
      Cholesky attempt = tryCholesky(bad);
      assertThat(attempt.isPositiveDefinite()).isFalse();
      assertThat(attempt.failureIndex()).hasValue(index);
      assertThatThrownBy(attempt::lower).isInstanceOf(NotPositiveDefiniteException.class);
    }
    assertThat(tryCholesky(DEVICE.matrix(new double[][] {{4, 6}, {6, 9}})).failureIndex())
        .hasValue(1);
    assertThat(tryCholesky(a.upload(DEVICE, F64)).failureIndex()).isEmpty();
  }

  @Test
  void refusesWhatIsNotFiniteOrNotSquare() {
    Host a = positiveDefinite(F64, 70, Spectrum.EVEN);
    for (Host base : List.of(a, Host.identity(70), Matrices.with(a, 0, 0, -1))) {
      for (double value : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
        for (int[] at : new int[][] {{0, 69}, {69, 69}, {3, 4}, {40, 65}}) {
          Dense bad = Matrices.with(base, at[0], at[1], value).upload(DEVICE, F64);
          assertThatThrownBy(() -> tryCholesky(bad)).isInstanceOf(NonFiniteException.class);
        }
      }
    }
    assertThatThrownBy(() -> cholesky(DEVICE.zeroMatrix(F64, 3, 2)))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void takesExtremeScales() {
    for (double scale : new double[] {1e200, 1e-200}) {
      Host a = positiveDefinite(F64, 40, Spectrum.GRADED).times(scale);
      assertFactors("scaled by " + scale, a, cholesky(a.upload(DEVICE, F64)));
    }
  }

  @Test
  void ofADiagonalCostsItsLength() {
    int n = 4097;
    Diagonal fours = DEVICE.fullVector(F64, n, 4).asDiagonal();
    assertThat(DEVICE.trace(() -> cholesky(fours)).workItems()).isEqualTo(n);
    Cholesky factors = cholesky(fours);
    assertThat(factors.lower()).isInstanceOf(Diagonal.class);
    assertThat(factors.lower().diagonal().toDoubleArray()).containsOnly(2);
    assertThat(factors.solve(DEVICE.fullVector(F64, n, 1)).toDoubleArray()).containsOnly(0.25);
    assertThat(factors.logDet().logAbs().doubleValue()).isCloseTo(n * Math.log(4), within(1e-9));

    double[] values = fours.diagonal().toDoubleArray();
    values[3000] = 0;
    values[4000] = -1;
    DeviceVector bad = DEVICE.vector(values);
    Trace trace =
        DEVICE.trace(() -> assertThat(tryCholesky(bad.asDiagonal()).failureIndex()).hasValue(3000));
    assertThat(trace.bytesToHost()).isLessThan(64);
    values[4096] = Double.NaN;
    assertThatThrownBy(() -> cholesky(DEVICE.vector(values).asDiagonal()))
        .isInstanceOf(NonFiniteException.class);
    assertThat(cholesky(DEVICE.identity(F32, 0)).lower().rows()).isZero();
  }

  @Test
  void closingAViewLeavesTheFactorAndClosingTheResultFreesIt() {
    Cholesky factors = cholesky(DEVICE.matrix(new double[][] {{4}}));
    factors.lower().close();
    DeviceMatrix lower = factors.lower();
    assertThat(lower.toFlatDoubleArray()).containsExactly(2);
    factors.close();
    assertThat(lower.isClosed()).isTrue();
    assertThatThrownBy(factors::logDet).isInstanceOf(ClosedException.class);
  }
}
