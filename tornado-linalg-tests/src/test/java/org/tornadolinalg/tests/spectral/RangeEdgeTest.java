package org.tornadolinalg.tests.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.nullspace;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Answers that the type holds, though a number on the way to them may leave its range. */
class RangeEdgeTest extends OnDevice {
  private static final double HUGE = 0x1.8p1023;

  private static Diagonal complexDiagonal(Complex... entries) {
    return Host.of(entries.length, 1, (i, _) -> entries[i]).uploadVector(DEVICE, C128).asDiagonal();
  }

  @Test
  void rankAndNullspaceWhereTheLargestSingularValueOverflows() {
    for (DType dtype : List.of(F32, F64)) {
      Dense a = DEVICE.fullMatrix(dtype, 3, 2, dtype == F32 ? 0x1.8p127 : HUGE);
      assertThat(rank(a)).isEqualTo(1);
      double[] basis = nullspace(a).toFlatDoubleArray();
      assertThat(basis).hasSize(2);
      assertThat(basis[0] * basis[1]).isCloseTo(-0.5, within(16 * dtype.epsilon()));
    }
  }

  @Test
  void conditionAndAbsoluteCutOffWhereTheLargestSingularValueOverflows() {
    // The columns are orthogonal, so the singular values are √2·HUGE and a quarter of that.
    Dense dense = DEVICE.matrix(new double[][] {{HUGE, HUGE / 4}, {HUGE, -HUGE / 4}});
    Dense root = DEVICE.matrix(new double[][] {{0x1p512, 0x1p510}, {0x1p512, -0x1p510}});
    for (DeviceMatrix a :
        List.of(
            dense,
            complexDiagonal(Complex.of(HUGE, HUGE), Complex.of(HUGE / 4, -HUGE / 4)),
            Kronecker.of(root, DEVICE.fullMatrix(F64, 1, 1, 0x1.8p511)),
            Kronecker.of(DEVICE.fullMatrix(F64, 1, 1, 1), dense))) {
      assertThat(cond(a).doubleValue()).as("%s", a).isCloseTo(4, within(1e-14));
      assertThat(rank(a, Tolerance.absolute(HUGE / 4))).as("%s", a).isEqualTo(2);
      assertThat(rank(a, Tolerance.absolute(HUGE / 2))).as("%s", a).isEqualTo(1);
    }
  }

  @Test
  void solutionsDivideByValuesWhoseReciprocalsOverflow() {
    Diagonal a = DEVICE.vector(new double[] {0x1p-1030, 0, -0x1p-1029}).asDiagonal();
    DeviceVector b = DEVICE.vector(new double[] {0x1p-1028, 0x1p-1028, 0x1p-1028});
    double[] expected = {4, 0, -2};
    assertThat(lstsq(a, b).solution().toDoubleArray()).containsExactly(expected);
    assertThat(lstsq(a, b).rank()).isEqualTo(2);
    assertThat(svd(a).solve(b).toDoubleArray()).containsExactly(expected, within(1e-12));
  }

  @Test
  void singlePrecisionCutsAlikeInEveryOperation() {
    Diagonal a = DEVICE.vector(new float[] {1, 0.1f}).asDiagonal();
    for (Tolerance tolerance : List.of(Tolerance.relative(0.1), Tolerance.absolute(0.1))) {
      assertThat(pinv(a, tolerance).diagonal().toDoubleArray()).containsExactly(1, 0);
      assertThat(lstsq(a, a.diagonal(), tolerance).rank()).isEqualTo(1);
      assertThat(rank(a, tolerance)).isEqualTo(1);
    }
  }

  @Test
  void aProductWithAZeroFactorHasAZeroPseudoInverse() {
    Dense zero = DEVICE.zeroMatrix(F64, 1, 1);
    for (double other : new double[] {0x1p-1030, HUGE}) {
      Kronecker a = Kronecker.of(zero, DEVICE.fullMatrix(F64, 1, 1, other));
      for (Tolerance tolerance : List.of(Tolerance.DEFAULT, Tolerance.absolute(1))) {
        assertThat(pinv(a, tolerance).toFlatDoubleArray()[0]).isCloseTo(0, within(0.0));
      }
    }
  }

  @Test
  void exponentialOfADiagonalWhoseModulusAloneOverflows() {
    Complex found = expm(complexDiagonal(Complex.of(710, 0.75))).toFlatComplexArray()[0];
    double half = Math.exp(355);
    assertThat(found.real()).isCloseTo(half * Math.cos(0.75) * half, withinPercentage(1e-11));
    assertThat(found.imag()).isCloseTo(half * Math.sin(0.75) * half, withinPercentage(1e-11));
  }

  @Test
  void eigenvaluesOfAProductIgnoreWhatAHermitianFactorDoesNotStore() {
    Dense second = DEVICE.matrix(new double[][] {{0, 1}, {1, 0}});
    for (double unread : new double[] {Double.NaN, Double.POSITIVE_INFINITY, 7}) {
      Dense first = DEVICE.matrix(new double[][] {{2, 1}, {unread, 2}});
      assertThat(eigvalsh(Kronecker.of(first.hermitian(), second)).toDoubleArray())
          .containsExactly(new double[] {-3, -1, 1, 3}, within(1e-14));
    }
    Dense read = DEVICE.matrix(new double[][] {{2, 1}, {Double.POSITIVE_INFINITY, 2}});
    assertThatThrownBy(() -> eigvalsh(Kronecker.of(second, read)))
        .isInstanceOf(NonFiniteException.class);
  }

  @Test
  void aRefusalNamesTheOperationAndTheShapeThatItWasGiven() {
    Dense wide = DEVICE.fullMatrix(F64, 2, 3, Double.NaN);
    Map<String, Consumer<Dense>> operations =
        Map.of(
            "pinv", a -> pinv(a),
            "svd", a -> svd(a),
            "svdvals", a -> svdvals(a),
            "rank", a -> rank(a),
            "cond", a -> cond(a),
            "nullspace", a -> nullspace(a),
            "norm", a -> norm(a, Norm.TWO));
    operations.forEach(
        (name, operation) ->
            assertThatThrownBy(() -> operation.accept(wide))
                .isInstanceOf(NonFiniteException.class)
                .hasMessageStartingWith(name + ": the 2×3 matrix"));
  }
}
