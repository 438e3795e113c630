package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.nullspace;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.svd;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LeastSquares;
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
