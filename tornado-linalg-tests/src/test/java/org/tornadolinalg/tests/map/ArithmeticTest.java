package org.tornadolinalg.tests.map;

import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.axpy;
import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.divideInto;
import static org.tornadolinalg.Linalg.minus;
import static org.tornadolinalg.Linalg.minusInto;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.negate;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.scale;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.tests.support.Wrapper.Sample;

class ArithmeticTest extends OnDevice {
  private static final Complex ALPHA = Complex.of(0.5, -2);

  private static Host combined(Host a, Host b, BinaryOperator<Complex> function) {
    return Host.of(a.rows(), a.cols(), (i, j) -> function.apply(a.get(i, j), b.get(i, j)));
  }

  @Test
  @Tag("jvm")
  void everyPairOfWrappersGivesTheAnswerOfTheDenseCopies() {
    for (Pair<Wrapper, Wrapper> pair : cross(Wrapper.ALL, Wrapper.ALL)) {
      Sample a = pair.first().sample(DEVICE, C128, 4, 4, 1);
      Sample b = pair.second().sample(DEVICE, F64, 4, 4, 2);
      combined(a.dense(), b.dense(), Complex::times)
          .assertMatches("multiply " + pair, multiply(a.matrix(), b.matrix()), 4);
      combined(a.dense(), b.dense(), (x, y) -> ALPHA.times(x).plus(y))
          .assertMatches("axpy " + pair, axpy(ALPHA, a.matrix(), b.matrix()), 4);
    }
  }

  @Test
  void eachOperationFollowsItsFormula() {
    Sample a = Wrapper.ADJOINT.sample(DEVICE, C128, 5, 3, 1);
    Sample b = Wrapper.STRIDED.sample(DEVICE, F32, 5, 3, 2);
    Host x = a.dense();
    Host y = b.dense();
    combined(x, y, Complex::plus).assertMatches("plus", plus(a.matrix(), b.matrix()), 0);
    x.minus(y).assertMatches("minus", minus(a.matrix(), b.matrix()), 0);
    combined(x, y, (p, q) -> Complex.of(p.real() / q.real(), p.imag() / q.real()))
        .assertMatches("divide", divide(a.matrix(), b.matrix()), 0);
    x.times(-1).assertMatches("negate", negate(a.matrix()), 0);
    combined(y, y, (p, _) -> ALPHA.times(p)).assertMatches("scale", scale(ALPHA, b.matrix()), 0);
    y.times(0.1).minus(x.times(-1)).assertMatches("axpy", axpy(0.1, b.matrix(), a.matrix()), 1);
  }

  @Test
  void broadcastingKeepsTheStaticType() {
    Dense a = DEVICE.matrix(new double[][] {{1, 2}, {3, 5}});
    DeviceMatrix centred = minus(a, a.row(0));
    assertThat(centred.toFlatDoubleArray()).containsExactly(0, 0, 2, 3);
    assertThat(divide(a.row(1), DEVICE.scalar(F64, 2)).toDoubleArray()).containsExactly(1.5, 2.5);
  }

  @Test
  void typesPromoteAndNumbersDoNotWiden() {
    DeviceVector floats = DEVICE.zeroVector(F32, 0);
    DeviceVector ints = DEVICE.zeroVector(I32, 0);
    assertThat(
            List.of(
                scale(2, floats),
                scale(ALPHA, floats),
                axpy(2, floats, floats),
                divide(floats, 3),
                plus(ints, ints),
                divide(ints, ints),
                multiply(ints, floats)))
        .map(DeviceArray::dtype)
        .containsExactly(F32, C64, F32, F32, I32, F64, F64);
  }

  @Test
  void diagonalsStayDiagonalAtLinearCost() {
    int n = 100_001;
    Diagonal d = DEVICE.fullVector(F64, n, 3).asDiagonal();
    Diagonal e = DEVICE.identity(F64, n);
    Diagonal target = DEVICE.zeroVector(F64, n).asDiagonal();
    DeviceScalar two = DEVICE.scalar(F64, 2);
    Map<Double, Supplier<DeviceArray>> calls =
        Map.of(
            4.0, () -> plus(d, e),
            2.0, () -> minusInto(d, e, target),
            15.0, () -> scale(5, d),
            6.0, () -> multiply(two, d),
            9.0, () -> multiply(d, d.diagonal()),
            1.5, () -> divide(d, two),
            7.0, () -> axpy(2, d, e));
    calls.forEach(
        (expected, call) -> {
          assertThat(DEVICE.trace(call::get).workItems()).isEqualTo(n);
          assertThat(Arrays.stream(((Diagonal) call.get()).diagonal().toDoubleArray()).distinct())
              .containsExactly(expected);
        });
  }

  @Test
  void structuralZerosStayExactBesideInfinity() {
    double inf = POSITIVE_INFINITY;
    Dense ones = DEVICE.fullMatrix(F64, 2, 2, 1);
    Dense infinite = DEVICE.fullMatrix(F64, 2, 2, inf);
    Diagonal d = DEVICE.identity(F64, 2);
    assertThat(scale(inf, ones.upper()).toFlatDoubleArray()).containsExactly(inf, inf, 0, inf);
    assertThat(multiply(infinite, ones.lower()).toFlatDoubleArray())
        .containsExactly(inf, 0, inf, inf);
    assertThat(axpy(inf, d, ones).toFlatDoubleArray()).containsExactly(inf, 1, 1, inf);
    assertThat(divideInto(d, 0, ones).toFlatDoubleArray()).containsExactly(inf, 0, 0, inf);
    assertThat(divide(d, d).toFlatDoubleArray()).containsExactly(1, NaN, NaN, 1);
  }

  @Test
  void stretchedDiagonalsAreDense() {
    DeviceMatrix sum = plus(DEVICE.identity(F64, 2), (DeviceMatrix) DEVICE.identity(F64, 1));
    assertThat(sum.toFlatDoubleArray()).containsExactly(2, 1, 1, 2);
    assertThatThrownBy(() -> plus(DEVICE.identity(F64, 2), DEVICE.identity(F64, 1)))
        .isInstanceOf(ShapeException.class);
  }
}
