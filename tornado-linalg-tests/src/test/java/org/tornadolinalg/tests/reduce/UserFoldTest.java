package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.exclusiveScan;
import static org.tornadolinalg.Linalg.exclusiveScanInto;
import static org.tornadolinalg.Linalg.mapReduce;
import static org.tornadolinalg.Linalg.scan;
import static org.tornadolinalg.Linalg.scanInto;
import static org.tornadolinalg.Linalg.trace;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Expr;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class UserFoldTest extends OnDevice {
  private static final Expr ZERO = Expr.of(0);

  /** Composes x ↦ a·x + b, kept as a + bi: associative, and far from commutative. */
  private static Expr compose(Expr first, Expr then) {
    return Expr.complex(
        first.real().times(then.real()), first.imag().times(then.real()).plus(then.imag()));
  }

  private static Complex composeOnHost(Complex first, Complex then) {
    return Complex.of(first.real() * then.real(), first.imag() * then.real() + then.imag());
  }

  @Test
  void aScanKeepsTheOrderAtEveryLength() {
    Expr identity = Expr.of(1);
    for (int[] shape : Lines.shapes(true)) {
      SplittableRandom random = new SplittableRandom(shape[0]);
      Host maps =
          Host.of(
              shape[0],
              shape[1],
              (_, _) -> Complex.of(random.nextBoolean() ? 1 : -1, random.nextInt(10)));
      try (Scope _ = DEVICE.scope()) {
        Dense a = maps.upload(DEVICE, C64);
        Axis axis = shape[0] > shape[1] ? Axis.DOWN : Axis.ACROSS;
        Host inclusive = Lines.scan(maps, axis, UserFoldTest::composeOnHost);
        inclusive.assertMatches("scan", scan(UserFoldTest::compose, identity, a, axis), 0);
        int up = axis == Axis.DOWN ? 1 : 0;
        Host.of(
                a.rows(),
                a.cols(),
                (i, j) -> i < up || j < 1 - up ? Host.ONE : inclusive.get(i - up, j - 1 + up))
            .assertMatches("exclusive", exclusiveScan(UserFoldTest::compose, identity, a, axis), 0);
      }
    }
  }

  @Test
  @Tag("jvm")
  void scansOfVectorsWriteInPlace() {
    BinaryOperator<Expr> latest = (x, y) -> y.equalTo(0).select(x, y);
    DeviceVector x = DEVICE.vector(new int[] {0, 4, 0, 2, 0});
    assertThat(scan(latest, ZERO, x).dtype()).isEqualTo(I32);
    assertThat(exclusiveScan(latest, ZERO, x).toIntArray()).containsExactly(0, 0, 4, 4, 2);
    assertThat(scanInto(latest, ZERO, x, x).toIntArray()).containsExactly(0, 4, 4, 2, 2);
    assertThat(exclusiveScanInto(Expr::plus, ZERO, x, x).toIntArray())
        .containsExactly(0, 0, 4, 8, 10);
  }

  @Test
  void mapReduceNeedsNoTemporaryAndTakesNumbersAsArguments() {
    int rows = 1025;
    int cols = 513;
    double[] values = Lines.integers(rows * cols, 1);
    Dense a = DEVICE.matrix(rows, cols, values);
    for (double centre : new double[] {0.5, 2}) {
      double[] expected = new double[cols];
      for (int n = 0; n < values.length; n++) {
        expected[n % cols] += Math.abs(values[n] - centre);
      }
      UnaryOperator<Expr> distance = x -> x.minus(centre).abs();
      Trace trace =
          DEVICE.trace(
              () -> {
                assertThat(mapReduce(distance, Expr::plus, ZERO, a, Axis.DOWN).toDoubleArray())
                    .isEqualTo(expected);
                assertThat(mapReduce(distance, Expr::plus, ZERO, a).doubleValue())
                    .isEqualTo(Arrays.stream(expected).sum());
              });
      assertThat(trace.launches()).hasSizeLessThanOrEqualTo(4);
      assertThat(trace.peakBytes()).isLessThan(a.size() * Double.BYTES / 50);
      if (centre == 2) {
        assertThat(trace.compilations()).isZero();
      }
    }
  }

  @Test
  void theZerosOfADiagonalAreMappedAndCounted() {
    long n = 70_001;
    Diagonal a = DEVICE.fullVector(I64, (int) n, 4).asDiagonal();
    assertThat(mapReduce(x -> x.plus(3), Expr::plus, ZERO, a).longValue())
        .isEqualTo(3 * n * n + 4 * n);
    assertThat(mapReduce(x -> x.plus(3), Expr::plus, ZERO, a, Axis.ACROSS).toLongArray())
        .hasSize((int) n)
        .containsOnly(3 * n + 4);
  }

  @Test
  @Tag("jvm")
  void operandsOfEveryWrapperBroadcast() {
    Host row = Host.random(I32, 6, 1, 1);
    List<DeviceArray> others = List.of(row.uploadVector(DEVICE, I32), DEVICE.identity(F32, 6));
    for (Wrapper wrapper : Wrapper.ALL) {
      Wrapper.Sample a = wrapper.sample(DEVICE, C128, 6, 6, 2);
      Host shifted = Host.of(6, 6, (i, j) -> a.dense().get(i, j).plus(row.get(j, 0)));
      DeviceVector sums =
          mapReduce(
              xs -> xs.get(0).plus(xs.get(1)),
              Expr::plus,
              ZERO,
              List.of(a.matrix(), others.get(0)),
              Axis.ACROSS);
      Lines.along(shifted, Axis.ACROSS, Statistic.SUM::of)
          .assertMatches(wrapper.toString(), sums, 16);
      Host lessIdentity = a.dense().minus(Host.identity(6));
      Lines.whole(lessIdentity, Statistic.SUM::of)
          .assertMatches(
              wrapper.toString(),
              mapReduce((x, y) -> x.minus(y), Expr::plus, ZERO, a.matrix(), others.get(1)),
              16);
    }
  }

  @Test
  @Tag("jvm")
  void theTypeWidensOnlyWhereNeeded() {
    DeviceVector floats = DEVICE.vector(new float[] {3, -4});
    DeviceScalar largest = mapReduce(x -> x, Expr::max, Expr.of(Double.NEGATIVE_INFINITY), floats);
    assertThat(largest.dtype()).isEqualTo(F32);
    assertThat(largest.doubleValue()).isEqualTo(3);
    assertThat(mapReduce(x -> x.lessThan(9), Expr::plus, ZERO, floats).longValue()).isEqualTo(2);
    assertThat(mapReduce(x -> x.lessThan(0), Expr::xor, Expr.of(false), floats).booleanValue())
        .isTrue();
    BinaryOperator<Expr> hypot = (x, y) -> x.times(x).plus(y.times(y)).sqrt();
    assertThat(mapReduce(Expr::abs, hypot, ZERO, DEVICE.vector(new int[] {1, -1})).doubleValue())
        .isCloseTo(Math.sqrt(2), within(1e-15));
    assertThat(mapReduce(x -> x, Expr::times, Expr.of(1), DEVICE.zeroVector(F32, 0)).doubleValue())
        .isEqualTo(1);
  }

  @Test
  @Tag("jvm")
  void aUsersFloatSumIsCombinedInBlocks() {
    DeviceVector tenths = DEVICE.fullVector(F32, 10_000_000, 0.1);
    assertThat(mapReduce(x -> x, Expr::plus, ZERO, tenths).doubleValue())
        .isCloseTo(1e6, within(10d));
    assertThat((double) scan(Expr::plus, ZERO, tenths).toFloatArray()[9_999_999])
        .isCloseTo(1e6, within(10d));
  }

  @Test
  void whatHasNoMeaningIsRefused() {
    DeviceVector x = DEVICE.vector(new int[] {1});
    assertThatThrownBy(() -> scan(Expr::min, Expr.of(Long.MAX_VALUE), x))
        .isInstanceOf(InexactConversionException.class);
    assertThatThrownBy(() -> scan(Expr::max, ZERO, DEVICE.zeroVector(C64, 1)))
        .isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> mapReduce(List::getFirst, Expr::plus, ZERO, List.of(x), Axis.DOWN))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void aFalseIdentityIsRefused() {
    for (DType dtype : List.of(F32, F64, C64, I32, I64)) {
      DeviceVector x = DEVICE.fullVector(dtype, 3, 1);
      List<Runnable> calls =
          List.of(
              () -> mapReduce(v -> v, Expr::plus, Expr.of(10), x),
              () -> mapReduce(v -> v, Expr::plus, Expr.of(1), x.asRow(), Axis.DOWN),
              () -> mapReduce(v -> v, Expr::times, ZERO, x),
              () -> mapReduce(v -> v, Expr::times, Expr.of(2), x),
              () -> mapReduce(v -> v, Expr::minus, ZERO, x),
              () -> mapReduce(v -> v.equalTo(1), Expr::and, Expr.of(false), x),
              () -> mapReduce(v -> v, Expr::plus, Expr.of(Double.NaN), x),
              () -> scan(Expr::plus, Expr.of(10), x),
              () -> exclusiveScan((a, b) -> a.times(a).plus(b.times(b)).sqrt(), Expr.of(1), x),
              () -> Recording.of(x, v -> scan(Expr::plus, Expr.of(-3), v)));
      for (Runnable call : calls) {
        assertThatThrownBy(call::run)
            .isInstanceOf(InvalidArgumentException.class)
            .hasMessageContaining("not an identity");
      }
    }
  }

  @Test
  void anOperatorThatCannotBeRegroupedIsRefused() {
    DeviceVector x = DEVICE.vector(new double[] {1, 2, 3});
    assertThatThrownBy(() -> mapReduce(v -> v, (sum, v) -> sum.plus(v.times(v)), ZERO, x))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("not associative");
    assertThatThrownBy(() -> mapReduce(v -> v, UserFoldTest::compose, Expr.of(1), convert(x, C128)))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("not commutative");
  }

  @Test
  void anIdentityForSomeValuesNeverMeetsTheOthers() {
    DeviceVector negative = DEVICE.arange(F64, -20_000, 0, 1);
    assertThat(mapReduce(v -> v, Expr::max, ZERO, negative).doubleValue()).isEqualTo(-1);
    assertThat(mapReduce(v -> v, Expr::max, Expr.of(1e9), negative).doubleValue()).isEqualTo(-1);
    assertThat(scan(Expr::max, ZERO, negative).toDoubleArray()).isEqualTo(negative.toDoubleArray());
    BinaryOperator<Expr> logOfSum =
        (a, b) -> a.max(b).plus(a.minus(b).abs().negate().exp().log1p());
    assertThat(
            mapReduce(v -> v, logOfSum, Expr.of(Double.NEGATIVE_INFINITY), negative).doubleValue())
        .isCloseTo(-Math.log(Math.E - 1), within(1e-13));
  }
}
