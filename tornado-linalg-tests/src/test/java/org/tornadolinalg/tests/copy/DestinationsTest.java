package org.tornadolinalg.tests.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.cumprodInto;
import static org.tornadolinalg.Linalg.exclusiveScanInto;
import static org.tornadolinalg.Linalg.fillInto;
import static org.tornadolinalg.Linalg.kronInto;
import static org.tornadolinalg.Linalg.matmulInto;
import static org.tornadolinalg.Linalg.maxInto;
import static org.tornadolinalg.Linalg.meanInto;
import static org.tornadolinalg.Linalg.minInto;
import static org.tornadolinalg.Linalg.normInto;
import static org.tornadolinalg.Linalg.prodInto;
import static org.tornadolinalg.Linalg.scanInto;
import static org.tornadolinalg.Linalg.sumInto;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Expr;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.Norm;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Destinations that are structured, conjugated, narrower than the result, or an operand. */
@Tag("jvm")
class DestinationsTest extends OnDevice {
  private static Diagonal diagonal(double... entries) {
    return DEVICE.vector(entries).asDiagonal();
  }

  @Test
  void reductionsFillAColumnOfTheirOwnOperand() {
    assertAcross((a, to) -> sumInto(a, Axis.ACROSS, to), -1, 17);
    assertAcross((a, to) -> prodInto(a, Axis.ACROSS, to), -12, 60);
    assertAcross((a, to) -> meanInto(a, Axis.ACROSS, to), -0.5, 8.5);
    assertAcross((a, to) -> minInto(a, Axis.ACROSS, to), -4, 5);
    assertAcross((a, to) -> maxInto(a, Axis.ACROSS, to), 3, 12);
    assertAcross((a, to) -> normInto(a, Norm.TWO, Axis.ACROSS, to), 5, 13);
  }

  private static void assertAcross(
      BiFunction<Dense, DeviceVector, DeviceVector> reduction, double first, double second) {
    Dense a = DEVICE.matrix(new double[][] {{3, -4}, {5, 12}});
    reduction.apply(a, a.column(0));
    assertThat(a.toFlatDoubleArray()).containsExactly(first, -4, second, 12);
  }

  @Test
  void scansFillTheTransposeOfTheirOwnOperand() {
    assertScan(a -> cumprodInto(a, Axis.ACROSS, a.transpose()), 2, 5, 6, 35);
    assertScan(a -> scanInto(Expr::plus, Expr.of(0), a, Axis.DOWN, a.transpose()), 2, 7, 3, 10);
    assertScan(
        a -> exclusiveScanInto(Expr::times, Expr.of(1), a, Axis.ACROSS, a.transpose()), 1, 1, 2, 5);
  }

  private static void assertScan(Consumer<Dense> scan, double... expected) {
    Dense a = DEVICE.matrix(new double[][] {{2, 3}, {5, 7}});
    scan.accept(a);
    assertThat(a.toFlatDoubleArray()).containsExactly(expected);
  }

  @Test
  void productsOfDiagonalsFillADiagonalWithNoSquareTemporary() {
    int n = 300;
    Diagonal a = DEVICE.arange(F64, n).asDiagonal();
    Diagonal b = DEVICE.fullVector(F64, n, 3).asDiagonal();
    Diagonal large = DEVICE.zeroVector(F64, n * n).asDiagonal();
    kronInto(a, b, large);
    assertThat(large.diagonal().toDoubleArray())
        .isEqualTo(IntStream.range(0, n * n).mapToDouble(k -> 3 * (k / n)).toArray());
    assertThat(DEVICE.trace(() -> matmulInto(a, b, b)).allocatedBytes()).isLessThan(n * n);
    assertThat(b.diagonal().toDoubleArray())
        .isEqualTo(IntStream.range(0, n).mapToDouble(k -> 3 * k).toArray());
  }

  /** Large enough for several tiles and blocks, so that one is written before another is read. */
  @Test
  void eitherOperandMayBeTheDestination() {
    Host a = Host.random(F64, 300, 300, 1);
    Host b = Host.random(F64, 300, 300, 2);
    Host product = a.times(b);
    Dense left = a.upload(DEVICE, F64);
    Dense right = b.upload(DEVICE, F64);
    product.assertMatches("left", matmulInto(left, right, left), 300);
    product.assertMatches("right", matmulInto(a.upload(DEVICE, F64), right, right), 300);

    Dense memory = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    kronInto(DEVICE.matrix(new double[][] {{5}, {7}}), memory.block(0, 0, 1, 2), memory);
    assertThat(memory.toFlatDoubleArray()).containsExactly(5, 10, 7, 14);
  }

  @Test
  void aConjugatedDestinationReadsAsTheResult() {
    Host a = Host.random(C128, 5, 3, 1);
    Host b = Host.random(C128, 3, 4, 2);
    Dense memory = DEVICE.zeroMatrix(C128, 4, 5);
    matmulInto(a.upload(DEVICE, C128), b.upload(DEVICE, C128), memory.adjoint());
    a.times(b).adjoint().assertMatches("matmul", memory, 8);
  }

  @Test
  void kroneckerProductsAreAddedToIntegersExactly() {
    List<Dense> factors =
        List.of(DEVICE.matrix(new int[][] {{1, 2}}), DEVICE.matrix(new int[][] {{1}, {3}}));
    long large = (1L << 60) + 1;
    Dense sums = DEVICE.fullMatrix(I64, 2, 2, large);
    assertThat(addKronInto(-2, factors, sums).toFlatLongArray())
        .containsExactly(large - 2, large - 4, large - 6, large - 12);

    Dense small = DEVICE.fullMatrix(I32, 2, 2, 10);
    assertThatThrownBy(() -> addKronInto(0.5, factors, small))
        .isInstanceOf(InexactConversionException.class);
    assertThat(small.toFlatIntArray()).containsOnly(10);
    List<Dense> even = List.of(DEVICE.matrix(new int[][] {{2, 4}}), factors.getLast());
    assertThat(addKronInto(0.5, even, small).toFlatIntArray()).containsExactly(11, 12, 13, 16);
  }

  @Test
  void kroneckerProductsAreAddedToATriangleOrToTheirOwnFactor() {
    Dense memory = DEVICE.matrix(new double[][] {{1, 2}, {99, 4}});
    addKronInto(2, List.of(diagonal(3), diagonal(1, 5)), memory.upper());
    assertThat(memory.toFlatDoubleArray()).containsExactly(7, 2, 99, 34);

    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 4}});
    addKronInto(1, List.of(a.block(0, 1, 1, 1), a.transpose()), a);
    assertThat(a.toFlatDoubleArray()).containsExactly(3, 8, 7, 12);
  }

  @Test
  void aFunctionOfIndicesFillsWhatCanHoldItAndNothingElse() {
    Dense memory = DEVICE.fullMatrix(I32, 2, 2, 9);
    fillInto((i, j) -> i.times(2).plus(j).times(1.0), memory);
    assertThat(memory.toFlatIntArray()).containsExactly(0, 1, 2, 3);
    fillInto((i, j) -> i.plus(j).plus(5), memory.hermitian());
    assertThat(memory.toFlatIntArray()).containsExactly(5, 6, 2, 7);

    assertThatThrownBy(() -> fillInto((i, j) -> i.plus(j).div(2), memory))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> fillInto(Expr::minus, memory.upper()))
        .isInstanceOf(InexactConversionException.class);
    assertThat(memory.toFlatIntArray()).containsExactly(5, 6, 2, 7);
  }

  @Test
  void aDiagonalThatDoesNotFitLeavesItsDestinationUnchanged() {
    Diagonal ints = DEVICE.vector(new int[] {7, 8}).asDiagonal();
    assertThatThrownBy(() -> copy(diagonal(1, 2.5), ints))
        .isInstanceOf(InexactConversionException.class)
        .hasMessageContaining("2.5");
    assertThat(ints.diagonal().toIntArray()).containsExactly(7, 8);
    assertThat(copy(diagonal(1, 2), ints).diagonal().toIntArray()).containsExactly(1, 2);
  }
}
