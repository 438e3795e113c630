package org.tornadolinalg.tests.map;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.ElementFunction;
import org.tornadolinalg.Expr;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class ComplexFunctionTest extends OnDevice {
  private static final Complex I = Complex.of(0, 1);
  private static final Complex ONE = Host.ONE;
  private static final double LOG_HUGE = 200 * Math.log(10);

  /** Each function beside its textbook definition, which is accurate for moderate arguments. */
  private enum Definition {
    SQRT(Expr::sqrt, z -> sqrt(z)),
    EXP(Expr::exp, z -> exp(z)),
    LOG(Expr::log, z -> log(z)),
    EXPM1(Expr::expm1, z -> exp(z).minus(ONE)),
    LOG1P(Expr::log1p, z -> log(z.plus(ONE))),
    CUBE(z -> z.pow(3), z -> z.times(z).times(z)),
    SIN(Expr::sin, z -> over(sinh(I.times(z)), I)),
    COS(Expr::cos, z -> cosh(I.times(z))),
    TAN(Expr::tan, z -> over(sinh(I.times(z)), I.times(cosh(I.times(z))))),
    SINH(Expr::sinh, z -> sinh(z)),
    COSH(Expr::cosh, z -> cosh(z)),
    TANH(Expr::tanh, z -> over(sinh(z), cosh(z))),
    ASIN(Expr::asin, z -> over(asinh(I.times(z)), I)),
    ACOS(Expr::acos, z -> Complex.of(Math.PI / 2, 0).minus(over(asinh(I.times(z)), I))),
    ATAN(Expr::atan, z -> over(atanh(I.times(z)), I)),
    ASINH(Expr::asinh, z -> asinh(z)),
    ACOSH(Expr::acosh, z -> log(z.plus(sqrt(z.plus(ONE)).times(sqrt(z.minus(ONE)))))),
    ATANH(Expr::atanh, z -> atanh(z)),
    SELF_POWER(z -> z.pow(z), z -> exp(z.times(log(z)))),
    INVERSE_SQUARE(z -> z.pow(-2), z -> over(ONE, z.times(z))),
    PARTS(
        z -> Expr.complex(z.abs(), z.real().minus(z.conj().imag())),
        z -> Complex.of(z.abs(), z.real() + z.imag())),
    QUOTIENT(z -> z.div(z.plus(Expr.of(I))), z -> over(z, z.plus(I)));

    private final UnaryOperator<Expr> device;
    private final UnaryOperator<Complex> host;

    Definition(UnaryOperator<Expr> device, UnaryOperator<Complex> host) {
      this.device = device;
      this.host = host;
    }
  }

  private record Known(Definition function, double x, double y, double real, double imag) {}

  /** Values from the series at 0 and at infinity, and on the branch cuts. */
  private static final List<Known> KNOWN =
      List.of(
          new Known(Definition.SQRT, 3e200, 4e200, 2e100, 1e100),
          new Known(Definition.SQRT, -3e-200, -4e-200, 1e-100, -2e-100),
          new Known(Definition.SQRT, 0x3p1021, 0x4p1021, Math.sqrt(0x1p1023), Math.sqrt(0x1p1021)),
          new Known(Definition.SQRT, 0x3p-1074, 0x4p-1074, 0x1p-536, 0x1p-537),
          new Known(Definition.SQRT, -4, 0, 0, 2),
          new Known(Definition.SQRT, -4, -0.0, 0, -2),
          new Known(Definition.SQRT, 0, 0, 0, 0),
          new Known(Definition.SQRT, NEGATIVE_INFINITY, 1, 0, POSITIVE_INFINITY),
          new Known(Definition.SQRT, 1, POSITIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY),
          new Known(Definition.SQRT, NaN, 1, NaN, NaN),
          new Known(Definition.LOG, 3e200, 4e200, LOG_HUGE + Math.log(5), Math.atan2(4, 3)),
          new Known(Definition.LOG, 1e-200, 0, -LOG_HUGE, 0),
          new Known(Definition.LOG, 1, 1e-10, 5e-21, 1e-10),
          new Known(Definition.LOG, -1, -0.0, 0, -Math.PI),
          new Known(Definition.LOG, 0, 0, NEGATIVE_INFINITY, 0),
          new Known(Definition.EXP, 1e4, 0, POSITIVE_INFINITY, 0),
          new Known(Definition.EXP, NEGATIVE_INFINITY, 1, 0, 0),
          new Known(Definition.EXPM1, 1e-20, 2e-20, 1e-20, 2e-20),
          new Known(Definition.LOG1P, 1e-20, 2e-20, 1e-20, 2e-20),
          new Known(Definition.CUBE, 0, 2, 0, -8),
          new Known(Definition.SELF_POWER, 0, 0, 1, 0),
          new Known(Definition.SIN, 1e-10, 2e-10, 1e-10, 2e-10),
          new Known(Definition.COSH, 1e4, 0, POSITIVE_INFINITY, 0),
          new Known(Definition.TANH, 1e200, 1, 1, 0),
          new Known(Definition.TAN, 1, -1e200, 0, -1),
          new Known(Definition.ASIN, 1e-10, 2e-10, 1e-10, 2e-10),
          new Known(Definition.ASIN, 2, 0, Math.PI / 2, Math.log(2 + Math.sqrt(3))),
          new Known(Definition.ACOS, 2, 0, 0, -Math.log(2 + Math.sqrt(3))),
          new Known(Definition.ASINH, 3e200, 4e200, LOG_HUGE + Math.log(10), Math.atan2(4, 3)),
          new Known(
              Definition.ASIN,
              0x7p1021,
              -0x7p1021,
              Math.PI / 4,
              -Math.log(7) - 1022.5 * Math.log(2)),
          new Known(Definition.ACOSH, -1e200, 0, LOG_HUGE + Math.log(2), Math.PI),
          new Known(Definition.ATANH, 1e-10, 2e-10, 1e-10, 2e-10),
          new Known(Definition.ATANH, 1e200, 0, 1e-200, Math.PI / 2),
          new Known(Definition.ATANH, 1, 0, POSITIVE_INFINITY, 0),
          new Known(Definition.ATANH, 1, 1e-200, (LOG_HUGE + Math.log(2)) / 2, Math.PI / 4),
          new Known(Definition.QUOTIENT, 1e200, 1e200, 1, 0));

  @Test
  void doublePrecisionFollowsTheDefinitions() {
    followsTheDefinitions(C128);
  }

  @Test
  @Tag("jvm")
  void singlePrecisionFollowsTheDefinitions() {
    followsTheDefinitions(C64);
  }

  @Test
  void extremeArgumentsAndBranchCutsAreRightInEachPart() {
    Complex[] points =
        KNOWN.stream().map(known -> Complex.of(known.x, known.y)).toArray(Complex[]::new);
    List<Complex[]> found = evaluateAll(DEVICE.vector(points));
    List<String> wrong = new ArrayList<>();
    for (int n = 0; n < points.length; n++) {
      Known known = KNOWN.get(n);
      Complex value = found.get(known.function.ordinal())[n];
      if (!isClose(known.real, value.real()) || !isClose(known.imag, value.imag())) {
        wrong.add(known + " gave " + value);
      }
    }
    assertThat(wrong).isEmpty();
  }

  private static boolean isClose(double expected, double found) {
    return Double.isFinite(expected)
        ? Math.abs(expected - found) <= 8 * Math.ulp(expected)
        : Double.compare(expected, found) == 0;
  }

  private static void followsTheDefinitions(DType dtype) {
    Host points = Host.random(dtype, 257, 1, 1).times(2);
    List<Complex[]> found = evaluateAll(points.uploadVector(DEVICE, dtype));
    for (Definition function : Definition.values()) {
      for (int n = 0; n < points.rows(); n++) {
        Complex expected = function.host.apply(points.get(n, 0));
        assertThat(found.get(function.ordinal())[n].minus(expected).abs())
            .as("%s of %s", function, points.get(n, 0))
            .isLessThan(32 * dtype.epsilon() * Math.max(1, expected.abs()));
      }
    }
  }

  private static List<Complex[]> evaluateAll(DeviceVector points) {
    List<ElementFunction> all =
        Arrays.stream(Definition.values()).map(f -> Batches.of(f.device)).toList();
    List<Complex[]> rows = new ArrayList<>();
    for (int from = 0; from < all.size(); from += 6) {
      Dense batch = Batches.rows(all.subList(from, Math.min(all.size(), from + 6)), points);
      assertThat(batch.dtype()).isEqualTo(points.dtype());
      rows.addAll(List.of(batch.toComplexArray()));
    }
    return rows;
  }

  private static Complex polar(double length, double angle) {
    return Complex.of(length * Math.cos(angle), length * Math.sin(angle));
  }

  private static Complex exp(Complex z) {
    return polar(Math.exp(z.real()), z.imag());
  }

  private static Complex log(Complex z) {
    return Complex.of(Math.log(z.abs()), Math.atan2(z.imag(), z.real()));
  }

  private static Complex sqrt(Complex z) {
    return polar(Math.sqrt(z.abs()), log(z).imag() / 2);
  }

  private static Complex over(Complex a, Complex b) {
    return a.times(b.conj()).times(Complex.of(1 / (b.abs() * b.abs()), 0));
  }

  private static Complex half(Complex z) {
    return Complex.of(z.real() / 2, z.imag() / 2);
  }

  private static Complex sinh(Complex z) {
    return half(exp(z).minus(exp(Host.ZERO.minus(z))));
  }

  private static Complex cosh(Complex z) {
    return half(exp(z).plus(exp(Host.ZERO.minus(z))));
  }

  private static Complex asinh(Complex z) {
    return log(z.plus(sqrt(z.times(z).plus(ONE))));
  }

  private static Complex atanh(Complex z) {
    return half(log(ONE.plus(z)).minus(log(ONE.minus(z))));
  }
}
