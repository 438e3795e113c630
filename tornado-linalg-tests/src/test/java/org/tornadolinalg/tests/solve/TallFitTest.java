package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.norm;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.OnDevice;

/** A very tall fit takes the normal equations only where they are as good as QR. */
class TallFitTest extends OnDevice {
  private static final int HALF = 4500;
  private static final double[] COEFFICIENTS = {3, -1, 2, 5, -4};

  /** Whole numbers, so that products are exact. Its two halves are equal. */
  private static Dense design(DType dtype, double offset) {
    Dense half =
        dtype.isComplex()
            ? whole(dtype, 1).plus(whole(dtype, 2).times(Complex.I))
            : whole(dtype, 1);
    Dense a = DEVICE.zeroMatrix(dtype, 2 * HALF, COEFFICIENTS.length);
    copy(half.plus(offset), a.block(0, 0, HALF, a.cols()));
    copy(half.plus(offset), a.block(HALF, 0, HALF, a.cols()));
    return a;
  }

  private static Dense whole(DType dtype, long seed) {
    return map(
        x -> x.times(4).floor(),
        DEVICE.normalMatrix(dtype.realType(), HALF, COEFFICIENTS.length, seed));
  }

  private static DeviceVector coefficients(DType dtype) {
    return convert(DEVICE.vector(COEFFICIENTS), dtype);
  }

  /** It is 1 in one half and -1 in the other, and so at right angles to each column. */
  private static DeviceVector alternation(DType dtype) {
    return convert(
        DEVICE.vector(IntStream.range(0, 2 * HALF).mapToDouble(i -> i < HALF ? 1 : -1).toArray()),
        dtype);
  }

  @ParameterizedTest
  @CsvSource({
    "F64, 0, true",
    "F64, 4000, true",
    "F64, 1e5, false",
    "C128, 4000, true",
    "F32, 10, true",
    "F32, 1000, false"
  })
  void theErrorFollowsTheConditionAndNotItsSquare(DType dtype, double offset, boolean byGram) {
    Dense a = design(dtype, offset);
    DeviceVector x = coefficients(dtype);
    DeviceVector b = matmul(a, x);
    DeviceVector y = b.plus(alternation(dtype));
    assertThat(norm(lstsq(a, y).solution().minus(x)).doubleValue() / norm(x).doubleValue())
        .isLessThan(2 * cond(a).doubleValue() * dtype.epsilon());
    Trace trace = DEVICE.trace(() -> lstsq(a, y));
    assertThat(
            trace.launches().stream()
                .map(Trace.Launch::kernel)
                .noneMatch(name -> name.contains("qr")))
        .as("%s", trace)
        .isEqualTo(byGram);
  }

  @ParameterizedTest
  @CsvSource({"-190, -850", "190, 900", "-600, 0", "600, 0"})
  void noScaleLeavesTheRange(int ofMatrix, int ofSides) {
    Dense a = design(DType.F64, 0);
    DeviceVector x = coefficients(DType.F64);
    DeviceVector fit =
        lstsq(a.times(Math.scalb(1.0, ofMatrix)), matmul(a, x).times(Math.scalb(1.0, ofSides)))
            .solution();
    assertThat(norm(fit.times(Math.scalb(1.0, ofMatrix - ofSides)).minus(x)).doubleValue())
        .isLessThan(1e-13);
  }

  /** A residual of the first solution, in place of the last, would be far longer than these. */
  @ParameterizedTest
  @CsvSource({"F64, 1", "F64, 0x1p-20", "F64, 0", "C128, 1", "F32, 1"})
  void theResidualIsThatOfTheSolution(DType dtype, double size) {
    Dense a = design(dtype, dtype == DType.F32 ? 10 : 4000);
    DeviceVector b = matmul(a, coefficients(dtype));
    DeviceVector y = b.plus(alternation(dtype).times(size));
    assertThat(lstsq(a, y).residualNorm().doubleValue())
        .isCloseTo(size * Math.sqrt(2 * HALF), within(4 * dtype.epsilon() * norm(y).doubleValue()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.NEGATIVE_INFINITY})
  void anEntryThatIsNotFiniteIsRefused(double entry) {
    Dense a = design(DType.F64, 0);
    DeviceVector b = matmul(a, coefficients(DType.F64));
    copy(DEVICE.vector(new double[] {entry}), a.block(HALF, 3, 1, 1).column(0));
    assertThatThrownBy(() -> lstsq(a, b)).isInstanceOf(NonFiniteException.class);
  }

  @Test
  void theRankIsStillJudged() {
    Dense a = design(DType.F64, 0);
    DeviceVector b = matmul(a, coefficients(DType.F64));
    copy(a.column(1).times(1e-3), a.column(1));
    assertThat(lstsq(a, b).rank()).isEqualTo(5);
    assertThat(lstsq(a, b, Tolerance.relative(1e-2)).rank()).isEqualTo(4);
    copy(a.column(0), a.column(1));
    assertThat(lstsq(a, b).rank()).isEqualTo(4);
  }
}
