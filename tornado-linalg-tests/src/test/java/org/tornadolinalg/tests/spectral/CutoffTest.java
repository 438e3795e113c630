package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.nullspace;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.svd;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Every operation that drops singular values drops those at or below the cut-off, at any scale. */
class CutoffTest extends OnDevice {
  /** Its singular values are 4, 2 and 1 times the scale, and come out exactly. */
  private static Host graded(double scale) {
    return Host.of(3, 3, (i, j) -> Complex.of(i == j ? scale * (4 >> i) : 0, 0));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0x1p-300, 0x1p300})
  void aValueAtTheCutoffIsDroppedAndOneJustAboveIsKept(double scale) {
    Dense a = graded(scale).upload(DEVICE, F64);
    assertKeeps(1, a, scale, Tolerance.absolute(2 * scale));
    assertKeeps(2, a, scale, Tolerance.absolute(1.99 * scale));
    assertKeeps(2, a, scale, Tolerance.relative(0.25));
    assertKeeps(3, a, scale, Tolerance.of(0.99 * scale, 0.24));
  }

  private static void assertKeeps(int count, Dense a, double scale, Tolerance tolerance) {
    Host inverses = Host.of(3, 1, (i, _) -> Complex.of(i < count ? 1 / (scale * (4 >> i)) : 0, 0));
    DeviceVector ones = DEVICE.fullVector(F64, 3, 1);
    String what = tolerance.toString();
    assertThat(rank(a, tolerance)).as(what).isEqualTo(count);
    assertThat(nullspace(a, tolerance).cols()).as(what).isEqualTo(3 - count);
    inverses.asDiagonal().assertMatches("pinv, " + what, pinv(a, tolerance), 8);
    inverses.assertMatches("svd, " + what, svd(a).solve(ones, tolerance), 8);
    LeastSquares<DeviceVector> fit = lstsq(a, ones, tolerance);
    assertThat(fit.rank()).as(what).isEqualTo(count);
    inverses.assertMatches("lstsq, " + what, fit.solution(), 8);
  }

  @ParameterizedTest
  @ValueSource(ints = {5000, 200_000})
  void moreRowsCostNoColumn(int rows) {
    Host years = Host.of(rows, 2, (i, j) -> Complex.of(j == 0 ? 1 : 2020 + i % 4, 0));
    Host line = Host.of(2, 1, (i, _) -> Complex.of(i == 0 ? -4037 : 2, 0));
    LeastSquares<DeviceVector> fit =
        lstsq(years.upload(DEVICE, F32), years.times(line).uploadVector(DEVICE, F32));
    assertThat(fit.rank()).isEqualTo(2);
    assertThat(fit.solution().toDoubleArray())
        .containsExactly(new double[] {-4037, 2}, within(0.01));

    // Orthogonal columns, whose singular values are 2^13 apart.
    Host narrow =
        Host.of(rows, 2, (i, j) -> Complex.of(j == 0 ? 1 : i % 2 == 0 ? 0x1p-13 : -0x1p-13, 0));
    Dense a = narrow.upload(DEVICE, F32);
    Host x = Host.of(2, 1, (i, _) -> Complex.of(1 << (13 * i), 0));
    DeviceVector b = narrow.times(x).uploadVector(DEVICE, F32);
    assertThat(rank(a)).isEqualTo(2);
    assertThat(nullspace(a).cols()).isZero();
    x.assertMatches("pinv", matmul(pinv(a), b), 256);
    x.assertMatches("svd", svd(a).solve(b), 256);
  }

  @Test
  @Tag("jvm")
  void millionsOfRowsMakeNoColumnOfRoundingErrors() {
    for (int seed = 0; seed < 4; seed++) {
      try (Scope _ = DEVICE.scope()) {
        DeviceMatrix constants =
            kron(DEVICE.fullMatrix(F32, 3_000_000, 1, 1), DEVICE.randomMatrix(F32, 1, 3, seed));
        assertThat(rank(constants)).isEqualTo(1);
      }
    }
  }

  @Test
  void aLongDiagonalKeepsItsSmallEntries() {
    assertThat(rank(DEVICE.linspace(F32, 1e-4, 1, 100_000).asDiagonal())).isEqualTo(100_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 200_000})
  void moreRowsMakeNoColumnOfRoundingErrors(int rows) {
    // A constant beside an indicator for each of three groups, which add up to it.
    Host groups = Host.of(rows, 4, (i, j) -> Complex.of(j == 3 || i % 3 == j ? 0.1 : 0, 0));
    for (DType dtype : List.of(F32, F64)) {
      Dense a = groups.upload(DEVICE, dtype);
      assertThat(rank(a)).isEqualTo(3);
      assertThat(lstsq(a, a.column(0)).rank()).isEqualTo(3);
    }
  }

  @Test
  void aComplexDiagonalIsCutByModulus() {
    Diagonal d = DEVICE.vector(new Complex[] {Complex.of(3, 4), Complex.of(0, 4)}).asDiagonal();
    Host.of(2, 1, (i, _) -> i == 0 ? Complex.of(0.12, -0.16) : Host.ZERO)
        .assertMatches("pinv", pinv(d, Tolerance.absolute(4)).diagonal(), 8);
  }

  @Test
  @Tag("jvm")
  void theScalesOfAKroneckersFactorsMayOverflowTogether() {
    Dense huge = graded(0x1p600).upload(DEVICE, F64);
    Dense tiny = graded(0x1p-1000).upload(DEVICE, F64);
    Kronecker a = Kronecker.of(huge, huge, tiny);
    assertThat(pinv(a, Tolerance.absolute(0x1p199))).isInstanceOf(Kronecker.class);
    assertThat(pinv(a, Tolerance.absolute(0x1p207)).toFlatDoubleArray()).containsOnly(0);
  }

  @Test
  void aMatrixOfZerosHasRankZero() {
    Dense zeros = DEVICE.zeroMatrix(F64, 3, 2);
    assertThat(rank(zeros)).isZero();
    assertThat(nullspace(zeros).cols()).isEqualTo(2);
  }

  /** The products of the factors' values are 64, 32, 32, 16, 16, 16, 8, 8 and 4. */
  @ParameterizedTest
  @ValueSource(doubles = {3, 4, 20, 40, 64, 1000})
  @Tag("jvm")
  void anAbsoluteCutoffAppliesToProductsOfAKroneckersValues(double atol) {
    Kronecker a = Kronecker.of(graded(0.5).upload(DEVICE, F64), graded(8).upload(DEVICE, F64));
    Host inverses =
        Host.of(
            9,
            1,
            (k, _) -> {
              double value = 64 >> (k / 3 + k % 3);
              return Complex.of(value > atol ? 1 / value : 0, 0);
            });
    inverses.asDiagonal().assertMatches("pinv", pinv(a, Tolerance.absolute(atol)), 8);
  }

  @Test
  @Tag("jvm")
  void aCutAmongTheProductsOfAHugeKroneckerIsRefused() {
    Diagonal factor = DEVICE.linspace(F64, 1, 2, 300).asDiagonal();
    assertThatThrownBy(() -> pinv(Kronecker.of(factor, factor), Tolerance.relative(0.4)))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("too large to store");
  }
}
