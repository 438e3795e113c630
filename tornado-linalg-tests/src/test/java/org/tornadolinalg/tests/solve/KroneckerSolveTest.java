package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.logDet;
import static org.tornadolinalg.Linalg.matrixPower;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.tryCholesky;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;
import static org.tornadolinalg.tests.solve.Matrices.assertSolves;
import static org.tornadolinalg.tests.solve.Matrices.positiveDefinite;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.tests.solve.Matrices.Spectrum;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class KroneckerSolveTest extends OnDevice {
  private static Kronecker product(Host first, Host second) {
    return Kronecker.of(first.upload(DEVICE, F64), second.upload(DEVICE, F64));
  }

  private static void assertActsAsItsDenseCopy(Kronecker a) {
    Host dense = Host.of(a);
    int n = a.rows();
    Host b = Host.random(F64, n, 3, 7);
    assertSolves("solve", dense, solve(a, b.upload(DEVICE, F64)), b, F64);
    assertThat(inv(a)).isInstanceOf(Kronecker.class);
    assertSolves("inv", dense, inv(a), Host.identity(n), F64);
    assertThat(matrixPower(a, -2)).isInstanceOf(Kronecker.class);
    assertSolves("power", dense.times(dense), matrixPower(a, -2), Host.identity(n), F64);
    Complex expected = DeterminantTest.byEjml(dense);
    assertThat(det(a).complexValue().minus(expected).abs()).isLessThan(1e-11 * expected.abs());
  }

  @Test
  void solvesInvertsAndGivesTheDeterminant() {
    Host swap = Matrices.real(new double[] {0, 2}, new double[] {1, 0.5});
    assertActsAsItsDenseCopy(product(swap, Host.random(F64, 3, 3, 1)));
    assertActsAsItsDenseCopy(product(swap, swap));
  }

  @Test
  @Tag("jvm")
  void takesFactorsOfMixedTypesAndStructures() {
    Kronecker mixed =
        Kronecker.of(
            SolveTest.invertible(Wrapper.ADJOINT, C128, 3).matrix(),
            DEVICE.vector(new int[] {2, -1}).asDiagonal(),
            SolveTest.invertible(Wrapper.LOWER, F32, 3).matrix());
    assertActsAsItsDenseCopy(mixed);
  }

  @Test
  void aSingularFactorNamesTheDenseCopysPivot() {
    Host singular = Matrices.real(new double[] {1, 2}, new double[] {2, 4});
    Host regular = Matrices.real(new double[] {1, 2}, new double[] {4, 4});
    Host row = Matrices.real(new double[] {1, 2});
    for (Kronecker a :
        List.of(
            product(singular, regular),
            product(regular, singular),
            product(row, row.transpose()))) {
      int index =
          catchThrowableOfType(SingularMatrixException.class, () -> inv(a.toDense())).index();
      assertThatThrownBy(() -> inv(a))
          .isInstanceOfSatisfying(
              SingularMatrixException.class, e -> assertThat(e.index()).isEqualTo(index));
      assertThat(det(a).doubleValue()).isZero();
    }
  }

  @Test
  void theDeterminantOfAFactorMayOverflow() {
    Host identity = Host.identity(40);
    assertThat(det(product(identity.times(0x1p900), identity.times(-0x1p-900))).doubleValue())
        .isEqualTo(1);
  }

  @Test
  void choleskyGivesTheDenseCopysAnswerOrError() {
    Host definite = positiveDefinite(F64, 3, Spectrum.EVEN);
    List<Host> factors =
        List.of(
            definite,
            definite.times(-2),
            Matrices.with(definite, 2, 2, -1),
            Matrices.with(definite, 1, 1, -1).times(-1),
            Matrices.with(definite, 0, 0, 0),
            Matrices.real(new double[] {-3}));
    for (Host first : factors) {
      for (Host second : factors) {
        assertCholeskyAgrees(product(first, second));
      }
    }
    assertNotHermitian(product(definite, Matrices.with(definite, 2, 0, 0.3)));
    Host row = Matrices.real(new double[] {2, 1});
    assertCholeskyAgrees(product(row, row.transpose()));
    assertThat(cholesky(product(factors.get(1), factors.get(1))).lower())
        .isInstanceOf(Kronecker.class);
    Host nanBelow = Matrices.with(definite, 2, 0, Double.NaN);
    assertThatThrownBy(() -> cholesky(product(nanBelow, definite)))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> cholesky(product(definite, nanBelow)))
        .isInstanceOf(NonFiniteException.class);
  }

  @Test
  @Tag("jvm")
  void choleskyOfComplexFactors() {
    Host definite = positiveDefinite(C128, 3, Spectrum.EVEN);
    Dense hermitian = definite.upload(DEVICE, C128);
    Dense timesI =
        Host.of(3, 3, (i, j) -> definite.get(i, j).times(Complex.of(0, 1))).upload(DEVICE, C128);
    DeviceMatrix diagonal = DEVICE.vector(new int[] {4, 9}).asDiagonal();
    Kronecker three = Kronecker.of(hermitian, diagonal, hermitian.hermitian());
    assertCholeskyAgrees(three);
    assertThat(cholesky(three).upper()).isInstanceOf(Kronecker.class);
    Kronecker unwrapped = Kronecker.of(hermitian, hermitian);
    assertThat(cholesky(unwrapped).lower()).isInstanceOf(Kronecker.class);
    Dense symmetric =
        Host.of(3, 3, (i, j) -> definite.get(Math.min(i, j), Math.max(i, j))).upload(DEVICE, C128);
    assertNotHermitian(Kronecker.of(hermitian, symmetric));
    assertCholeskyAgrees(Kronecker.of(timesI, timesI.adjoint()));
    assertNotHermitian(Kronecker.of(diagonal, hermitian.upper()));
  }

  private static void assertNotHermitian(Kronecker a) {
    for (DeviceMatrix form : List.of(a, a.toDense())) {
      assertThatThrownBy(() -> tryCholesky(form))
          .isInstanceOf(InvalidArgumentException.class)
          .hasMessageContaining("hermitian()");
    }
  }

  private static void assertCholeskyAgrees(Kronecker a) {
    Cholesky expected = tryCholesky(a.toDense());
    Cholesky actual = tryCholesky(a);
    assertThat(actual.failureIndex()).isEqualTo(expected.failureIndex());
    if (expected.isPositiveDefinite()) {
      assertReproduces("lower", Host.of(expected.lower()), Host.of(actual.lower()), F64);
      DeviceVector b = DEVICE.fullVector(F64, a.rows(), 1);
      assertReproduces("solve", Host.of(expected.solve(b)), Host.of(actual.solve(b)), F64);
      assertThat(actual.logDet().logAbs().doubleValue())
          .isCloseTo(expected.logDet().logAbs().doubleValue(), within(1e-12));
    }
  }

  @Test
  void aProductTooLargeToStoreIsUsable() {
    assertUsable(220);
  }

  @Test
  @Tag("long")
  void aProductOfAMillionRowsIsUsable() {
    assertUsable(1000);
  }

  /** I + J, with J all ones, has the eigenvalue n + 1 on a vector of ones, and otherwise 1. */
  private static void assertUsable(int n) {
    Host factor = Host.of(n, n, (i, j) -> Complex.of(i == j ? 2 : 1, 0));
    Kronecker a = product(factor, factor);
    double eigenvalue = (n + 1.0) * (n + 1);
    DeviceVector b = DEVICE.fullVector(F64, n * n, eigenvalue);
    Cholesky factors = cholesky(a);
    Host ones = Host.of(n * n, 1, (_, _) -> Host.ONE);
    ones.assertMatches("solve", solve(a, b), 30 * eigenvalue);
    ones.assertMatches("cholesky", factors.solve(b), 30 * eigenvalue);
    double expected = 2 * n * Math.log(n + 1);
    assertThat(logDet(a).logAbs().doubleValue()).isCloseTo(expected, within(1e-7));
    assertThat(factors.logDet().logAbs().doubleValue()).isCloseTo(expected, within(1e-7));
    assertThat(inv(a)).isInstanceOf(Kronecker.class);
    assertThatThrownBy(() -> cholesky(product(factor, Matrices.with(factor, 5, 0, Double.NaN))))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> cholesky(product(factor, Matrices.with(factor, 5, 0, 0))))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("hermitian()");
  }
}
