package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.axpy;
import static org.tornadolinalg.Linalg.cumprod;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.negate;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.prod;
import static org.tornadolinalg.Linalg.reverse;
import static org.tornadolinalg.Linalg.scale;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.trace;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Range;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Only an answer may overflow or underflow, never a partial result. */
class RangeTest extends OnDevice {
  private static final List<DType> TYPES =
      ON_TORNADO ? List.of(F32, C128) : List.of(F32, F64, C64, C128);

  /** Returns the largest power of two of a type. */
  private static double top(DType dtype) {
    return dtype.realType() == F32 ? 0x1p127 : 0x1p1023;
  }

  private static DeviceVector vector(DType dtype, int length, IntToDoubleFunction entry) {
    return Host.of(length, 1, (i, _) -> Lines.real(entry.applyAsDouble(i)))
        .uploadVector(DEVICE, dtype);
  }

  private static Dense row(DType dtype, double... entries) {
    return vector(dtype, entries.length, i -> entries[i]).reshape(1, entries.length);
  }

  private static void assertHolds(DeviceArray actual, double... expected) {
    assertThat(Arrays.stream(actual.toFlatComplexArray()).map(x -> x.plus(Host.ZERO)).toList())
        .as("%s", actual)
        .isEqualTo(Arrays.stream(expected).mapToObj(Lines::real).toList());
  }

  @Test
  void productsPassBeyondTheRangeAndComeBack() {
    for (DType dtype : TYPES) {
      assertHolds(prod(DEVICE.arange(dtype, 1000)), 0);
      assertHolds(cumprod(DEVICE.arange(dtype, 1000)), new double[1000]);
      assertHolds(prod(vector(dtype, 4000, i -> i % 2 == 0 ? 2 : 0.5)), 1);
      double top = top(dtype);
      DeviceVector hill = vector(dtype, 20_000, i -> i < 10_000 ? top : 1 / top);
      assertHolds(prod(hill), 1);
      assertHolds(prod(reverse(hill)), 1);
      assertHolds(prod(hill.reshape(10_000, 2), Axis.DOWN), 1, 1);
      assertHolds(cumprod(hill).slice(Range.of(19_997, 20_000)), Double.POSITIVE_INFINITY, top, 1);
      assertHolds(cumprod(reverse(hill)).slice(Range.of(19_997, 20_000)), 0, 1 / top, 1);
    }
  }

  @Test
  @Tag("jvm")
  void aProductMatchesTheSumOfItsExponents() {
    SplittableRandom random = new SplittableRandom(1);
    for (DType dtype : TYPES) {
      boolean single = dtype.realType() == F32;
      int[] exponents = new int[3000];
      int[] totals = new int[exponents.length];
      int highest = Math.getExponent(top(dtype));
      int lowest = single ? -149 : -1074;
      for (int n = 0; n < exponents.length; n++) {
        int before = n == 0 ? 0 : totals[n - 1];
        exponents[n] =
            random.nextInt(
                before < -3 * highest ? 0 : lowest, before > 3 * highest ? 0 : highest + 1);
        totals[n] = before + exponents[n];
      }
      assertHolds(
          cumprod(vector(dtype, exponents.length, n -> Math.scalb(1.0, exponents[n]))),
          Arrays.stream(totals)
              .mapToDouble(e -> single ? Math.scalb(1f, e) : Math.scalb(1.0, e))
              .toArray());
    }
  }

  @Test
  void meansOfLargeEntriesAreFinite() {
    assertHolds(mean(DEVICE.vector(new double[] {1e308, 1e308})), 1e308);
    assertThat(mean(DEVICE.fullVector(F32, 1_000_000, 1e33)).doubleValue())
        .isCloseTo(1e33f, within(1e33 * F32.epsilon()));
    for (DType dtype : TYPES) {
      double top = top(dtype);
      Dense a = DEVICE.fullMatrix(dtype, 16_384, 2, -top);
      assertHolds(mean(a, Axis.DOWN), -top, -top);
      assertHolds(mean(DEVICE.fullVector(dtype, 4, top).asDiagonal()), top / 4);
      assertHolds(mean(a.block(0, 0, 2, 2).upper()), -0.75 * top);
    }
  }

  @Test
  void sumsComeBackIntoRange() {
    for (DType dtype : TYPES) {
      double top = top(dtype);
      for (int half : new int[] {2, 300, 20_000}) {
        DeviceVector x = vector(dtype, 2 * half + 1, i -> i <= half ? top : -top);
        assertHolds(sum(x), top);
        assertHolds(sum(x.asRow(), Axis.ACROSS), top);
        assertHolds(trace(x.asDiagonal()), top);
        assertHolds(dot(x, DEVICE.fullVector(dtype, x.length(), 1)), top);
        assertHolds(
            cumsum(x).slice(Range.of(2 * half - 1, 2 * half + 1)), Double.POSITIVE_INFINITY, top);
      }
      assertHolds(dot(row(dtype, top, top, 1).flatten(), row(dtype, 64, -64, top).flatten()), top);
      assertHolds(dot(row(dtype, top, top).flatten(), row(dtype, top, -top).flatten()), 0);
      assertHolds(sum(row(dtype, top / 2, -top / 2, 4 / top), Axis.ACROSS), 4 / top);
    }
  }

  @Test
  void aNumberBeyondFloatStillScalesIt() {
    DeviceVector small = DEVICE.vector(new float[] {0, 0x1p-100f});
    DeviceVector large = DEVICE.vector(new float[] {0, 0x1p100f});
    assertThat(scale(1e40, DEVICE.vector(new float[] {0, 1e-30f})).toFloatArray())
        .containsExactly(new float[] {0, 1e10f}, within(2048f));
    assertHolds(scale(0x1p200, small), 0, 0x1p100);
    assertHolds(scale(0x1p-200, large), 0, 0x1p-100);
    assertHolds(scale(1e300, small), 0, Double.POSITIVE_INFINITY);
    assertHolds(divide(small, 0x1p-200), 0, 0x1p100);
    assertHolds(axpy(0x1p200, small, large), 0, 0x1p101);
    assertHolds(map(x -> Expr.of(0x1p200).div(x), large), Double.POSITIVE_INFINITY, 0x1p100);
    assertThat(scale(Complex.of(0, 0x1p200), small).toComplexArray())
        .containsExactly(Host.ZERO, Complex.of(0, 0x1p100));
    assertHolds(
        addKronInto(0x1p220, List.of(small, small), DEVICE.zeroVector(F32, 4)), 0, 0, 0, 0x1p20);
    assertThat(scale(1e40, small).dtype()).isEqualTo(F32);
  }

  @Test
  void axpyCancelsBeforeItOverflows() {
    for (DType dtype : TYPES) {
      double top = top(dtype);
      assertHolds(
          axpy(2.5, row(dtype, top, 1, top), row(dtype, -top, 1, top)),
          1.5 * top,
          3.5,
          Double.POSITIVE_INFINITY);
    }
  }

  @Test
  void oneFactorOfAProductMakesUpForAnother() {
    for (DType dtype : TYPES) {
      double top = top(dtype);
      Dense large = row(dtype, top, top, top, top).reshape(2, 2);
      Dense small = row(dtype, 2 / top);
      Kronecker two = Kronecker.of(large, small);
      assertHolds(sum(two), 8);
      assertHolds(sum(two, Axis.DOWN), 4, 4);
      assertHolds(mean(two), 2);
      assertHolds(trace(two), 4);
      for (Norm norm : List.of(Norm.ONE, Norm.FROBENIUS, Norm.INFINITY)) {
        assertHolds(norm(two, norm), 4);
      }
      Dense one = row(dtype, top);
      Kronecker four = Kronecker.of(one, one, small, small);
      assertHolds(four, 4);
      assertHolds(sum(four), 4);
      assertHolds(kron(one, one, small, small), 4);
      assertHolds(kron(small, small, one, one), 4);
    }
  }

  @Test
  @Tag("once")
  void theReferenceAgrees() {
    double top = top(F64);
    DeviceVector x = row(F64, top, top, -top).flatten();
    DeviceVector hill = row(F64, top, top, 2 / top, 2 / top).flatten();
    assertThat(Reference.sum(x).relativeError(sum(x))).isZero();
    assertThat(Reference.mean(hill).relativeError(mean(hill))).isZero();
    assertThat(Reference.cumsum(x).relativeError(cumsum(x))).isZero();
    assertThat(Reference.prod(hill).relativeError(prod(hill))).isZero();
    assertThat(Reference.cumprod(hill).relativeError(cumprod(hill))).isZero();
    DeviceVector y = row(F64, 1, 4, 4).flatten();
    assertThat(Reference.dot(x, y).relativeError(dot(x, y))).isZero();
    assertThat(Reference.axpy(2, x, negate(x)).relativeError(axpy(2, x, negate(x)))).isZero();
  }
}
