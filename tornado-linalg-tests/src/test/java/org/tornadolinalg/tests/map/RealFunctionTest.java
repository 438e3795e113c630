package org.tornadolinalg.tests.map;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.outer;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.ElementFunction;
import org.tornadolinalg.Expr;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class RealFunctionTest extends OnDevice {
  private static final double[] SIZES = {
    0,
    Double.MIN_VALUE,
    1e-200,
    1e-30,
    1e-10,
    1e-5,
    0.3,
    0.5,
    0.999999,
    1,
    1.000001,
    1.5,
    2,
    3,
    20,
    89,
    710,
    1e9,
    1e30,
    1e200,
    Double.MAX_VALUE,
    POSITIVE_INFINITY,
    NaN
  };

  private record Unary(String name, UnaryOperator<Expr> device, DoubleUnaryOperator host) {}

  private record Binary(String name, BinaryOperator<Expr> device, DoubleBinaryOperator host) {}

  private static final List<Unary> UNARY =
      List.of(
          new Unary("negate", Expr::negate, x -> -x),
          new Unary("abs", Expr::abs, Math::abs),
          new Unary("floor", Expr::floor, Math::floor),
          new Unary("ceil", Expr::ceil, Math::ceil),
          new Unary("sqrt", Expr::sqrt, Math::sqrt),
          new Unary("exp", Expr::exp, Math::exp),
          new Unary("expm1", Expr::expm1, Math::expm1),
          new Unary("log", Expr::log, Math::log),
          new Unary("log1p", Expr::log1p, Math::log1p),
          new Unary("sin", Expr::sin, Math::sin),
          new Unary("cos", Expr::cos, Math::cos),
          new Unary("tan", Expr::tan, Math::tan),
          new Unary("asin", Expr::asin, Math::asin),
          new Unary("acos", Expr::acos, Math::acos),
          new Unary("atan", Expr::atan, Math::atan),
          new Unary("sinh", Expr::sinh, Math::sinh),
          new Unary("cosh", Expr::cosh, Math::cosh),
          new Unary("tanh", Expr::tanh, Math::tanh),
          new Unary("asinh", Expr::asinh, x -> Math.copySign(invert(Math::sinh, Math.abs(x)), x)),
          new Unary("acosh", Expr::acosh, RealFunctionTest::acosh),
          new Unary(
              "atanh",
              Expr::atanh,
              x -> x == 0 || Math.abs(x) < 1e-100 ? x : (Math.log1p(x) - Math.log1p(-x)) / 2),
          new Unary("isNaN", Expr::isNaN, x -> Double.isNaN(x) ? 1 : 0),
          new Unary("isFinite", Expr::isFinite, x -> Double.isFinite(x) ? 1 : 0),
          new Unary("real", x -> x.conj().real(), x -> x),
          new Unary("imag", Expr::imag, _ -> 0));

  private static final List<Binary> BINARY =
      List.of(
          new Binary("plus", Expr::plus, Double::sum),
          new Binary("minus", Expr::minus, (x, y) -> x - y),
          new Binary("times", Expr::times, (x, y) -> x * y),
          new Binary("div", Expr::div, (x, y) -> x / y),
          new Binary("pow", Expr::pow, Math::pow),
          new Binary("atan2", Expr::atan2, Math::atan2),
          new Binary("min", Expr::min, Math::min),
          new Binary("max", Expr::max, Math::max),
          new Binary("<", Expr::lessThan, (x, y) -> x < y ? 1 : 0),
          new Binary("<=", Expr::atMost, (x, y) -> x <= y ? 1 : 0),
          new Binary(">", Expr::greaterThan, (x, y) -> x > y ? 1 : 0),
          new Binary(">=", Expr::atLeast, (x, y) -> x >= y ? 1 : 0),
          new Binary("==", Expr::equalTo, (x, y) -> x == y ? 1 : 0),
          new Binary("!=", Expr::notEqualTo, (x, y) -> x != y ? 1 : 0),
          new Binary(
              "and",
              (x, y) -> x.greaterThan(0).and(y.cast(BOOL)),
              (x, y) -> x > 0 && y != 0 ? 1 : 0),
          new Binary(
              "or",
              (x, y) -> x.atMost(1).or(y.isNaN().not()),
              (x, y) -> x <= 1 || !Double.isNaN(y) ? 1 : 0),
          new Binary(
              "xor",
              (x, y) -> x.lessThan(0).xor(y.lessThan(0)),
              (x, y) -> (x < 0) != (y < 0) ? 1 : 0));

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void functionsOfOneValueAgreeWithJava(DType dtype) {
    double[] xs = points(dtype);
    List<ElementFunction> functions = UNARY.stream().map(f -> Batches.of(f.device)).toList();
    Dense result = Batches.rows(functions, upload(xs, dtype));
    assertThat(result.dtype()).isEqualTo(dtype);
    double[][] found = result.toDoubleArray();
    List<String> wrong = new ArrayList<>();
    for (int f = 0; f < UNARY.size(); f++) {
      for (int n = 0; n < xs.length; n++) {
        double expected = UNARY.get(f).host.applyAsDouble(xs[n]);
        if (!agrees(expected, found[f][n], dtype)) {
          wrong.add(
              "%s(%s) = %s, not %s".formatted(UNARY.get(f).name, xs[n], found[f][n], expected));
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"F32", "F64"})
  void functionsOfTwoValuesAgreeWithJava(DType dtype) {
    double[] points = points(dtype);
    double[] xs = Arrays.stream(points).flatMap(x -> Arrays.stream(points).map(_ -> x)).toArray();
    double[] ys = Arrays.stream(points).flatMap(_ -> Arrays.stream(points)).toArray();
    List<ElementFunction> functions = BINARY.stream().map(f -> Batches.ofTwo(f.device)).toList();
    double[][] found =
        Batches.rows(functions, upload(xs, dtype), upload(ys, dtype)).toDoubleArray();
    List<String> wrong = new ArrayList<>();
    for (int f = 0; f < BINARY.size(); f++) {
      for (int n = 0; n < xs.length; n++) {
        double expected = BINARY.get(f).host.applyAsDouble(xs[n], ys[n]);
        if (!agrees(expected, found[f][n], dtype)) {
          wrong.add(
              "%s(%s, %s) = %s, not %s"
                  .formatted(BINARY.get(f).name, xs[n], ys[n], found[f][n], expected));
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void castsTruncateAndSaturateAsJavaDoes() {
    double[] xs =
        DoubleStream.concat(Arrays.stream(points(F64)), DoubleStream.of(-5e18, 123456789012345.7))
            .toArray();
    long[][] found =
        Batches.rows(
                List.of(Batches.of(x -> x.cast(I64)), Batches.of(x -> x.cast(I32))),
                DEVICE.vector(xs))
            .toLongArray();
    assertThat(found[0]).containsExactly(Arrays.stream(xs).mapToLong(x -> (long) x).toArray());
    assertThat(found[1]).containsExactly(Arrays.stream(xs).mapToLong(x -> (int) x).toArray());
  }

  @Test
  void integerPowersAreExactAndWrapRound() {
    long[] bases = {-7, -2, -1, 0, 1, 2, 3, 1_000_003};
    long[] exponents = {Long.MIN_VALUE, -3, -2, 0, 1, 2, 5, 39, 63, 64, Long.MAX_VALUE};
    long[][] found = outer(Expr::pow, DEVICE.vector(bases), DEVICE.vector(exponents)).toLongArray();
    for (int i = 0; i < bases.length; i++) {
      for (int j = 0; j < exponents.length; j++) {
        long power =
            BigInteger.valueOf(bases[i])
                .modPow(BigInteger.valueOf(exponents[j]).abs(), BigInteger.TWO.pow(64))
                .longValue();
        long expected = exponents[j] < 0 && Math.abs(bases[i]) != 1 ? 0 : power;
        assertThat(found[i][j]).as("%d^%d", bases[i], exponents[j]).isEqualTo(expected);
      }
    }
  }

  @Test
  void integersKeepEveryDigit() {
    long large = (1L << 60) + 1;
    long[][] found =
        Batches.rows(
                List.of(
                    Batches.of(x -> x.plus(large)),
                    Batches.of(x -> x.floor().ceil().abs()),
                    Batches.of(x -> x.min(large - 1).max(-2)),
                    Batches.of(x -> x.atLeast(0).and(x.lessThan(5)))),
                DEVICE.vector(new long[] {-3, 4, large}))
            .toLongArray();
    assertThat(found)
        .isDeepEqualTo(
            new long[][] {
              {large - 3, large + 4, 2 * large}, {3, 4, large}, {-2, 4, large - 1}, {0, 1, 0}
            });
  }

  private static double[] points(DType dtype) {
    return Arrays.stream(SIZES)
        .flatMap(x -> DoubleStream.of(x, -x))
        .map(x -> round(x, dtype))
        .distinct()
        .toArray();
  }

  private static DeviceVector upload(double[] xs, DType dtype) {
    return Host.of(xs.length, 1, (i, _) -> Complex.of(xs[i], 0)).uploadVector(DEVICE, dtype);
  }

  private static double round(double x, DType dtype) {
    return dtype == F32 ? (float) x : x;
  }

  /** Zeros, with their signs, NaN and the infinities must match exactly. */
  private static boolean agrees(double exact, double found, DType dtype) {
    double expected = round(exact, dtype);
    if (expected == 0 || !Double.isFinite(expected)) {
      return Double.compare(expected, found) == 0;
    }
    double ulp = dtype == F32 ? Math.ulp((float) expected) : Math.ulp(expected);
    return Math.abs(expected - found) <= 8 * ulp;
  }

  private static double acosh(double x) {
    double halfAngle = invert(Math::sinh, Math.sqrt((x - 1) / 2));
    return 2 * halfAngle;
  }

  /** Inverts a function that rises from 0 to infinity, by bisecting the doubles. */
  private static double invert(DoubleUnaryOperator function, double y) {
    if (y == 0 || !Double.isFinite(y)) {
      return y;
    }
    long low = 0;
    long high = Double.doubleToLongBits(1000);
    while (high - low > 1) {
      long middle = (low + high) >>> 1;
      if (function.applyAsDouble(Double.longBitsToDouble(middle)) < y) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Double.longBitsToDouble(high);
  }
}
