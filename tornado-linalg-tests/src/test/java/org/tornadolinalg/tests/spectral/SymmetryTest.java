package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.tryCholesky;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/**
 * What needs a Hermitian matrix refuses one that plainly is not, and takes one that has drifted.
 */
class SymmetryTest extends OnDevice {
  private static final Map<String, Function<DeviceMatrix, Object>> CALLS =
      Map.of("eigh", Linalg::eigh, "eigvalsh", Linalg::eigvalsh, "cholesky", Linalg::tryCholesky);

  static List<DType> types() {
    return ON_TORNADO ? List.of(F64, C64) : List.of(F64, C64, F32, C128);
  }

  private static void assertRefused(DeviceMatrix a, String entry) {
    CALLS.forEach(
        (name, call) ->
            assertThatThrownBy(() -> call.apply(a))
                .isInstanceOf(InvalidArgumentException.class)
                .hasMessageStartingWith(name + ":")
                .hasMessageContainingAll(entry, "hermitian()"));
  }

  private static Host covariance(DType dtype, int n) {
    Host data = Host.random(dtype, 2 * n, n, 1);
    return data.adjoint().times(data);
  }

  @Test
  void theMessageNamesTheEntry() {
    Dense unstable = DEVICE.matrix(new double[][] {{-1, 0.5}, {8, -3}});
    assertRefused(unstable, "entry (0, 1) is 0.5, but entry (1, 0) is 8.0");
    assertRefused(DEVICE.matrix(new double[][] {{4, 0}, {2, 3}}), "(0, 1)");
    assertRefused(DEVICE.matrix(new double[][] {{4, 1}, {100, 3}}), "(0, 1)");
    assertRefused(DEVICE.matrix(new double[][] {{1e10, 0, 0}, {0, 4, 0}, {0, 2, 3}}), "(1, 2)");
    assertThat(eigvalsh(unstable.hermitian()).toDoubleArray())
        .containsExactly(new double[] {-2 - Math.sqrt(1.25), -2 + Math.sqrt(1.25)}, within(1e-14));
  }

  @ParameterizedTest
  @MethodSource("types")
  void oneEntryAnywhereIsFound(DType dtype) {
    int n = 131;
    Host even = covariance(dtype, n);
    for (int[] at : new int[][] {{0, 1}, {0, 130}, {31, 32}, {64, 95}, {70, 129}, {129, 130}}) {
      Host a =
          Host.of(
              n,
              n,
              (i, j) -> i == at[1] && j == at[0] ? even.get(i, j).plus(Host.ONE) : even.get(i, j));
      assertRefused(a.upload(DEVICE, dtype), "entry (%d, %d) is".formatted(at[0], at[1]));
    }
  }

  @Test
  @Tag("jvm")
  void structuresAreJudgedAsTheirDenseCopies() {
    Dense even = DEVICE.matrix(new double[][] {{4, 1}, {1, 3}});
    Dense skew = DEVICE.matrix(new double[][] {{0, 1}, {-1, 0}});
    assertRefused(even.upper(), "(0, 1)");
    assertRefused(Kronecker.of(even.upper(), even), "(0, 2)");
    assertRefused(DEVICE.vector(new Complex[] {Host.ONE, Complex.of(1, 1)}).asDiagonal(), "(1, 1)");
    assertRefused(
        DEVICE.matrix(new Complex[][] {{Host.ONE, Complex.of(0, 1)}, {Complex.of(0, 1), Host.ONE}}),
        "(0, 1)");
    assertThat(eigvalsh(Kronecker.of(skew, skew)).toDoubleArray())
        .containsExactly(new double[] {-1, -1, 1, 1}, within(1e-14));
    Dense hole = DEVICE.matrix(new double[][] {{4, 1}, {Double.NaN, 3}});
    CALLS
        .values()
        .forEach(
            call ->
                assertThatThrownBy(() -> call.apply(hole)).isInstanceOf(NonFiniteException.class));
  }

  @ParameterizedTest
  @MethodSource("types")
  void roundingMayHaveMovedTheHalvesApart(DType dtype) {
    int n = 40;
    Dense drifted = inv(covariance(dtype, n).upload(DEVICE, dtype));
    assertThat(Host.of(drifted).errorOf(Host.of(drifted).adjoint())).isPositive();
    Host.of(eigvalsh(drifted.hermitian())).assertMatches("eigvalsh", eigvalsh(drifted), 0);
    Host.of(cholesky(drifted.hermitian()).lower())
        .assertMatches("cholesky", cholesky(drifted).lower(), 0);

    // In its own eigenvectors, most of a singular matrix is rounding errors alone.
    Host thin = Host.random(dtype, n, 2, 2);
    Dense singular = thin.times(thin.adjoint()).upload(DEVICE, dtype);
    Dense basis = eigh(singular).eigenvectors();
    DeviceMatrix rotated = matmul(basis.adjoint(), matmul(singular, basis));
    Host.of(eigvalsh(singular)).assertMatches("rotated", eigvalsh(rotated), 8 * n);
    assertThat(tryCholesky(rotated).isPositiveDefinite()).isFalse();
  }
}
