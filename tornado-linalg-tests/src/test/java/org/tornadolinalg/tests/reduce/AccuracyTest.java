package org.tornadolinalg.tests.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.trace;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class AccuracyTest extends OnDevice {
  private static final int N = 10_000_000;
  private static final double TENTH = 0.1f;
  private static final double INF = Double.POSITIVE_INFINITY;

  private static void assertClose(double actual, double expected, double epsilon) {
    assertThat(actual).isCloseTo(expected, within(2 * epsilon * expected));
  }

  @Test
  void floatSumsDoNotDriftAlongEitherAxis() {
    DeviceVector x = DEVICE.fullVector(F32, N, 0.1);
    assertThat(sum(x).doubleValue()).isCloseTo(N * TENTH, within(0.5));
    assertClose(norm(x).doubleValue(), Math.sqrt(N) * TENTH, F32.epsilon());
    for (int lines : new int[] {1, 2}) {
      int length = N / lines;
      assertClose(
          sum(x.reshape(length, lines), Axis.DOWN).toDoubleArray()[0],
          length * TENTH,
          F32.epsilon());
      assertClose(
          sum(x.reshape(lines, length), Axis.ACROSS).toDoubleArray()[0],
          length * TENTH,
          F32.epsilon());
    }
  }

  @Test
  void floatScansDoNotDriftAlongEitherAxis() {
    DeviceVector x = DEVICE.fullVector(F32, N, 0.1);
    float[] across = cumsum(x.reshape(1, N), Axis.ACROSS).toFlatFloatArray();
    float[] down = cumsum(x.reshape(N / 2, 2), Axis.DOWN).toFlatFloatArray();
    double worst = 0;
    for (int n = 0; n < N; n++) {
      int row = n / 2;
      worst = Math.max(worst, Math.abs(across[n] / ((n + 1) * TENTH) - 1));
      worst = Math.max(worst, Math.abs(down[n] / ((row + 1) * TENTH) - 1));
    }
    assertThat(worst).isLessThan(F32.epsilon());
  }

  @Test
  void anInfinitySumsToInfinity() {
    float[] values = new float[20_000];
    Arrays.fill(values, 0.1f);
    values[9000] = Float.POSITIVE_INFINITY;
    DeviceVector x = DEVICE.vector(values);
    assertThat(sum(x).doubleValue()).isEqualTo(INF);
    assertThat(sum(x.asRow(), Axis.ACROSS).toDoubleArray()).containsExactly(INF);
    assertThat(norm(x).doubleValue()).isEqualTo(INF);
    double[] running = cumsum(x).toDoubleArray();
    assertThat(running[8999]).isFinite();
    assertThat(Arrays.copyOfRange(running, 9000, 20_000)).containsOnly(INF);
    assertThat(cumsum(DEVICE.vector(new float[] {3e38f, 3e38f, 1})).toDoubleArray()[2])
        .isEqualTo(INF);
    values[19_000] = Float.NEGATIVE_INFINITY;
    assertThat(sum(DEVICE.vector(values).asRow(), Axis.ACROSS).toDoubleArray()[0]).isNaN();
    values[3] = Float.NaN;
    assertThat(norm(DEVICE.vector(values)).doubleValue()).isNaN();
  }

  @Test
  void normsSurviveEveryMagnitude() {
    for (DType dtype : List.of(F32, F64)) {
      int highest = dtype == F32 ? 120 : 1016;
      for (int exponent = -highest; exponent <= highest; exponent += 4) {
        // The entries straddle each change of scale, and the small ones still count.
        double unit = Math.scalb(1.0, exponent);
        double[] parts = {0.25, 0, -3, 12, 0.5, 4};
        Host x = Host.of(parts.length, 1, (i, _) -> Lines.real(parts[i] * unit));
        assertClose(norm(x.uploadVector(DEVICE, dtype)).doubleValue(), x.norm(), dtype.epsilon());
      }
    }
    assertThat(norm(DEVICE.vector(new double[] {1e-200, 1, 1e200})).doubleValue()).isEqualTo(1e200);
    assertClose(norm(DEVICE.fullVector(F32, 40_000, 1e-30)).doubleValue(), 2e-28, F32.epsilon());
  }

  @Test
  void launchesAreFewAndNothingIsReadOrCompiledAgain() {
    Consumer<Dense> everything =
        a -> {
          List<Runnable> sums =
              List.of(() -> sum(a), () -> sum(a, Axis.DOWN), () -> sum(a, Axis.ACROSS));
          List<Runnable> scans =
              List.of(
                  () -> cumsum(a.flatten()),
                  () -> cumsum(a, Axis.DOWN),
                  () -> cumsum(a, Axis.ACROSS));
          sums.forEach(call -> assertCost(call, 2));
          scans.forEach(call -> assertCost(call, 3));
        };
    everything.accept(DEVICE.zeroMatrix(F32, 9000, 2));
    everything.accept(DEVICE.zeroMatrix(F32, 2, 9000));
    for (int[] shape : new int[][] {{1, 1}, {1, 300_000}, {300_000, 1}, {3, 100_001}, {700, 500}}) {
      Dense a = DEVICE.zeroMatrix(F32, shape[0], shape[1]);
      assertThat(DEVICE.trace(() -> everything.accept(a)).compilations()).as("%s", a).isZero();
    }
  }

  private static void assertCost(Runnable call, int launches) {
    Trace trace = DEVICE.trace(call);
    assertThat(trace.launches()).hasSizeBetween(1, launches);
    assertThat(trace.hostReads()).isZero();
  }

  @Test
  void theSameInputGivesTheSameBits() {
    Dense a = DEVICE.normalMatrix(F32, 700, 900, 1);
    Supplier<float[][]> results =
        () ->
            Stream.of(sum(a), norm(a), sum(a, Axis.DOWN), cumsum(a, Axis.DOWN))
                .map(DeviceArray::toFlatFloatArray)
                .toArray(float[][]::new);
    assertThat(results.get()).isDeepEqualTo(results.get());
  }
}
