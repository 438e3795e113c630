package org.tornadolinalg.tests.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.fillInto;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.mapInto;
import static org.tornadolinalg.Linalg.mapReduce;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Expr;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class ExprTest extends OnDevice {
  private static DType typeOf(UnaryOperator<Expr> function, DType input) {
    return map(function, DEVICE.zeroVector(input, 0)).dtype();
  }

  @Test
  void javaNumbersAreWeak() {
    Expr i = Expr.of(Complex.of(0, 1));
    List<DType> inputs = List.of(BOOL, I32, I64, F32, F64, C64, C128);
    assertThat(inputs)
        .map(t -> typeOf(x -> x.plus(1), t))
        .containsExactly(I64, I32, I64, F32, F64, C64, C128);
    assertThat(inputs)
        .map(t -> typeOf(x -> x.plus(0.5), t))
        .containsExactly(F64, F64, F64, F32, F64, C64, C128);
    assertThat(inputs)
        .map(t -> typeOf(i::times, t))
        .containsExactly(C128, C128, C128, C64, C128, C64, C128);
    assertThat(inputs)
        .map(t -> typeOf(x -> x.div(x), t))
        .containsExactly(F64, F64, F64, F32, F64, C64, C128);
    assertThat(inputs)
        .map(t -> typeOf(Expr::abs, t))
        .containsExactly(BOOL, I32, I64, F32, F64, F32, F64);
    assertThat(inputs).map(t -> typeOf(x -> x.equalTo(1), t)).containsOnly(BOOL);
    assertThat(typeOf(x -> x.plus(Expr.of(1).cast(F64)), F32)).isEqualTo(F64);
    assertThat(typeOf(x -> x.greaterThan(0).select(Expr.of(1.0), Expr.of(0)), F32)).isEqualTo(F32);
  }

  @Test
  void numbersThatMeetOnlyFloatsUseNoDouble() {
    DeviceVector xs = DEVICE.vector(new float[] {-1, 3});
    UnaryOperator<Expr> function =
        x -> x.greaterThan(0).select(Expr.of(2).sqrt(), Expr.of(1).div(4)).times(x);
    assertThat(map(function, xs).toFloatArray()).containsExactly(-0.25f, 3 * (float) Math.sqrt(2));
    String source = DEVICE.trace(() -> map(function, xs)).launches().getFirst().source();
    assertThat(source).doesNotContainPattern("(?i)\\b(double|f64)\\b");
  }

  @Test
  void integersOutsideTheTypeAreRefused() {
    DeviceVector ints = DEVICE.vector(new int[] {7});
    assertThatThrownBy(() -> map(x -> x.plus(1L << 31), ints))
        .isInstanceOf(InexactConversionException.class)
        .hasMessageContaining("2147483648 does not fit I32");
    assertThat(map(x -> x.cast(I64).plus(1L << 31).div(2), ints).toDoubleArray())
        .containsExactly(0x1p30 + 3.5);
  }

  @Test
  void whatHasNoMeaningIsRefused() {
    List<UnaryOperator<Expr>> notComplex =
        List.of(
            x -> x.lessThan(0),
            x -> x.max(0),
            Expr::floor,
            x -> x.cast(F64),
            x -> Expr.atan2(x, x),
            x -> Expr.complex(x, x));
    notComplex.forEach(function -> assertRefused(function, C64, "take real(), imag() or abs()"));
    assertRefused(Expr::not, I32, "compare the value first");
    assertRefused(x -> x.select(x, x), F64, "compare the value first");
    assertRefused(Expr::negate, BOOL, "use not()");
    assertRefused(x -> x.pow(-1), I32, "write the exponent as a double");
    assertRefused(_ -> null, F64, "returned null");
  }

  @Test
  void thousandValuesCompileOnce() {
    DeviceVector xs = DEVICE.vector(new double[] {1, 2});
    DeviceVector sums = DEVICE.zeroVector(F64, 2);
    Trace trace =
        DEVICE.trace(
            () ->
                IntStream.range(0, 1000)
                    .forEach(
                        n -> mapInto((x, sum) -> x.times(n).plus(1.0).plus(sum), xs, sums, sums)));
    assertThat(trace.compilations()).isLessThanOrEqualTo(1);
    assertThat(trace.launches()).hasSize(1000);
    assertThat(sums.toDoubleArray()).containsExactly(500_500, 1_000_000);
  }

  @Test
  void sharedValuesAreComputedOnce() {
    double x = 1 + 0x1p-40;
    double expected = x;
    for (int n = 0; n < 40; n++) {
      expected *= expected;
    }
    DeviceVector result = map(repeated(y -> y.times(y), 40), DEVICE.vector(new double[] {x}));
    assertThat(result.toDoubleArray()).containsExactly(expected);
  }

  @Test
  void theLongestChainRuns() {
    DeviceVector result =
        map(x -> repeated(y -> y.plus(x), 999).apply(x), DEVICE.vector(new double[] {1, 2}));
    assertThat(result.toDoubleArray()).containsExactly(1000, 2000);
  }

  @Test
  void treesTooLargeAreRefused() {
    assertRefused(repeated(Expr::negate, 1_000_000), F64, "too large");
    assertRefused(x -> balancedSum(x, 14), F64, "too large");
    assertRefused(repeated(Expr::negate, 1000), C128, "over 1000 steps");
  }

  /** Each of two values is needed by the next of both, so no one value cuts the function in two. */
  private static Expr twoCoupled(Expr x, int rounds) {
    Expr a = x;
    Expr b = x.conj();
    for (int round = 0; round < rounds; round++) {
      Expr next = a.times(Expr.of(Complex.of(0.6, 1e-3 * round))).plus(b).tanh();
      b = a.minus(b).div(x.plus(2));
      a = next;
    }
    return a.plus(b);
  }

  @Test
  void aFunctionTooLargeForOneKernelGivesTheBitsOfItsSteps() {
    int rounds = 40;
    DeviceVector x = DEVICE.randomVector(C128, 257, 1);
    DeviceVector a = x;
    DeviceVector b = x.conj();
    for (int round = 0; round < rounds; round++) {
      Expr factor = Expr.of(Complex.of(0.6, 1e-3 * round));
      DeviceVector next = map((p, q) -> p.times(factor).plus(q).tanh(), a, b);
      b = map((p, q, v) -> p.minus(q).div(v.plus(2)), a, b, x);
      a = next;
    }
    DeviceVector expected = a.plus(b);
    DeviceVector found = copy(x, DEVICE.zeroVector(C128, 257));
    Trace trace = DEVICE.trace(() -> mapInto(v -> twoCoupled(v, rounds), found, found));
    assertThat(trace.launches()).hasSizeBetween(2, 20);
    assertThat(found.toComplexArray()).isEqualTo(expected.toComplexArray());
    assertThat(mapReduce(v -> twoCoupled(v, rounds), Expr::plus, Expr.of(0), x).complexValue())
        .isEqualTo(mapReduce(v -> v, Expr::plus, Expr.of(0), expected).complexValue());
  }

  @Test
  @Tag("jvm")
  void aThousandCostlyStepsRun() {
    UnaryOperator<Expr> thereAndBack = repeated(y -> y.asin().sin(), 490);
    Dense found =
        fillInto(
            (i, j) -> thereAndBack.apply(Expr.complex(i.div(4), j.div(4))),
            DEVICE.zeroMatrix(C128, 2, 3));
    Host.of(2, 3, (i, j) -> Complex.of(i / 4.0, j / 4.0)).assertMatches("asin", found, 5000);
  }

  @Test
  void anElementCannotLeaveItsFunction() {
    List<Expr> escaped = new ArrayList<>();
    Expr number = Expr.of(2).plus(1);
    typeOf(
        x -> {
          escaped.add(x);
          assertRefused(y -> y.plus(x), F64, "outside the function");
          assertRefused(_ -> x, F64, "outside the function");
          return x.plus(number);
        },
        F64);
    assertRefused(_ -> escaped.getFirst(), F64, "outside the function");
    assertThatThrownBy(() -> escaped.getFirst().sqrt())
        .isInstanceOf(InvalidArgumentException.class);
    assertThat(typeOf(number::times, I32)).isEqualTo(I32);
  }

  private static UnaryOperator<Expr> repeated(UnaryOperator<Expr> step, int count) {
    return x -> {
      Expr value = x;
      for (int n = 0; n < count; n++) {
        value = step.apply(value);
      }
      return value;
    };
  }

  private static Expr balancedSum(Expr x, int depth) {
    return depth == 0 ? x : balancedSum(x, depth - 1).plus(balancedSum(x, depth - 1));
  }

  private static void assertRefused(UnaryOperator<Expr> function, DType input, String message) {
    assertThatThrownBy(() -> typeOf(function, input))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining(message);
  }
}
