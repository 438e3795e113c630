package org.tornadolinalg.tests.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F64;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.ejml.Comparison;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.OnDevice;

/** The reference where EJML gives no answer: empty, zero, singular and non-finite input. */
@Tag("once")
class ReferenceEdgesTest extends OnDevice {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  private static void assertIs(Expected expected, double... values) {
    HostArray host = expected.toHost();
    assertThat(IntStream.range(0, (int) host.size()).mapToDouble(host::getDouble).toArray())
        .containsExactly(values);
  }

  @Test
  void emptyMatricesHaveEmptyFactors() {
    Dense empty = DEVICE.zeroMatrix(F64, 0, 0);
    List<Function<DeviceMatrix, Expected>> factors =
        List.of(
            Reference::cholesky,
            Reference::qrQ,
            Reference::qrR,
            Reference::svdU,
            Reference::svdV,
            Reference::pinv);
    factors.forEach(f -> assertThat(f.apply(empty).shape()).containsExactly(0, 0));
    assertThat(Reference.eigvalsh(empty).shape()).containsExactly(0);
    assertIs(Reference.det(empty), 1);
    assertIs(Reference.rank(empty), 0);
  }

  @Test
  void zeroAndSingularMatrices() {
    Dense zeros = DEVICE.zeroMatrix(F64, 3, 2);
    Dense singular = DEVICE.matrix(new double[][] {{0, 1}, {0, 2}});
    assertIs(Reference.pinv(zeros), 0, 0, 0, 0, 0, 0);
    assertIs(Reference.lstsq(zeros, DEVICE.arange(F64, 3)), 0, 0);
    assertIs(Reference.norm(zeros), 0);
    assertIs(Reference.det(singular), 0);
    assertIs(Reference.logDet(singular), -INFINITY);
    assertIs(Reference.cond(singular), INFINITY);
  }

  @Test
  void structuralZerosStayExactBesideInfinity() {
    Diagonal d = DEVICE.vector(new double[] {INFINITY, 2}).asDiagonal();
    Dense a = DEVICE.matrix(new double[][] {{1, INFINITY}, {3, 4}});
    assertIs(Reference.matmul(d, a), INFINITY, INFINITY, 6, 8);
    assertIs(Reference.kron(d, a.block(0, 1, 1, 1)), INFINITY, 0, 0, INFINITY);
    assertIs(Reference.prod(d), 0);
    assertIs(Reference.norm(a), INFINITY);
  }

  @Test
  void indicesAndOrdersAreChecked() {
    DeviceVector x = DEVICE.vector(new double[] {3, 1});
    assertThatThrownBy(() -> Reference.gather(x, DEVICE.vector(new int[] {2})))
        .isInstanceOf(IndexException.class);
    assertThatThrownBy(() -> Reference.searchSorted(x, x)).hasMessageContaining("not sorted");
    assertThatThrownBy(() -> Reference.max(DEVICE.zeroVector(C64, 2)))
        .hasMessageContaining("no order");
    assertThatThrownBy(() -> Reference.cholesky(DEVICE.zeroMatrix(C128, 2, 2)))
        .isInstanceOf(NotPositiveDefiniteException.class);
  }

  @Test
  void aDifferenceInIntegersOrComplexNumbersShowsBothValues() {
    long large = 1L << 60;
    DeviceVector right = DEVICE.vector(new long[] {5, large});
    DeviceVector wrong = DEVICE.vector(new long[] {5, large + 1});
    assertThatThrownBy(
            Comparison.withEjml(DEVICE, () -> wrong, () -> Reference.copy(right))::assertAgrees)
        .hasMessageContaining("at [1] (%d against %d)", large + 1, large);

    DeviceVector z = DEVICE.vector(new Complex[] {Complex.of(1, 2)});
    assertThatThrownBy(Comparison.withEjml(DEVICE, z::conj, () -> Reference.copy(z))::assertAgrees)
        .hasMessageContaining("(%s against %s)", Complex.of(1, -2), Complex.of(1, 2));
  }
}
