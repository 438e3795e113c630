package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.plusInto;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Adjoint;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.Range;
import org.tornadolinalg.Recording;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.Transpose;
import org.tornadolinalg.tests.soak.Workloads;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

/** Recorded functions give what the same calls give, as few task graphs. */
class RecordingTest extends OnDevice {
  /** Each step reads the last one backwards, so that none can be fused. */
  private static DeviceVector chain(DeviceVector x, int steps) {
    DeviceVector y = x;
    for (int step = 0; step < steps; step++) {
      DeviceVector next = y.slice(Range.of(x.length() - 1, -1, -1)).plus(x);
      if (step > 0) {
        y.close();
      }
      y = next;
    }
    return y;
  }

  @Test
  void replaysOnNewInputsAsOneTaskGraphWithNoNewTemporaries() {
    try (Recording<DeviceVector> recording =
        Recording.of(DEVICE.zeroVector(F64, 257), x -> chain(x, 16))) {
      List<DeviceVector> results = new ArrayList<>();
      for (int seed = 0; seed < 3; seed++) {
        DeviceVector x = Host.random(I32, 257, 1, seed).uploadVector(DEVICE, F64);
        Trace trace = DEVICE.trace(() -> results.add(recording.replay(x)));
        assertThat(trace.taskGraphs()).isEqualTo(1);
        assertThat(trace.launches()).hasSize(16 + 2);
        assertThat(trace.compilations() + trace.hostReads()).isZero();
        assertThat(trace.allocatedBytes()).isLessThan(2 * 257 * 8);
      }
      for (int seed = 0; seed < 3; seed++) {
        Host x = Host.random(I32, 257, 1, seed);
        Host.of(
                257,
                1,
                (i, _) -> Complex.of(9 * x.get(i, 0).real() + 8 * x.get(256 - i, 0).real(), 0))
            .assertMatches("replay " + seed, results.get(seed), 0);
      }
    }
  }

  @Test
  void aLongRecordingReusesItsTemporaries() {
    long before = DEVICE.memory().liveBytes();
    DeviceVector ones = DEVICE.fullVector(F64, 1024, 1);
    try (Recording<DeviceVector> recording = Recording.of(ones, x -> chain(x, 70))) {
      assertThat(DEVICE.memory().liveBytes() - before).isLessThanOrEqualTo(5 * 1024 * 8);
      Trace trace =
          DEVICE.trace(() -> assertThat(recording.replay(ones).toDoubleArray()).containsOnly(71));
      assertThat(trace.taskGraphs()).isEqualTo(1);
    }
    assertThat(ones.toDoubleArray()).containsOnly(1);
  }

  @Test
  void outlivesTheEvictionOfItsKernels() {
    System.setProperty("tornadolinalg.cache.kernels", "8");
    try (Device device = Device.open(DEVICE.name())) {
      DeviceVector ones = device.fullVector(I64, 5, 1);
      Recording<DeviceVector> recording = Recording.of(ones, x -> map(y -> y.times(y).minus(3), x));
      new Workloads(device).newFunctions(10);
      assertThat(recording.replay(ones).toLongArray()).containsOnly(-2);
    } finally {
      System.clearProperty("tornadolinalg.cache.kernels");
    }
  }

  @Test
  void keepsWrappersAndReturnsSeveralResults() {
    List<DeviceMatrix> examples =
        List.of(DEVICE.zeroMatrix(C128, 3, 5).adjoint(), DEVICE.identity(C128, 3));
    try (Recording<List<DeviceArray>> recording =
        Recording.ofList(
            examples,
            in -> {
              Diagonal inverse = pinv((Diagonal) in.getLast());
              return List.of(
                  matmul((Adjoint) in.getFirst(), inverse),
                  inverse,
                  ((Adjoint) in.getFirst()).adjoint().transpose());
            })) {
      Diagonal d =
          DEVICE.vector(new Complex[] {Complex.of(0, 2), Host.ZERO, Complex.of(4, 0)}).asDiagonal();
      Host inverse =
          Host.of(
                  3,
                  1,
                  (i, _) -> List.of(Complex.of(0, -0.5), Host.ZERO, Complex.of(0.25, 0)).get(i))
              .asDiagonal();
      for (Wrapper wrapper : List.of(Wrapper.ADJOINT, Wrapper.DENSE)) {
        Wrapper.Sample a = wrapper.sample(DEVICE, C128, 5, 3, 1);
        List<DeviceArray> results = recording.replay(a.matrix(), d);
        a.dense().times(inverse).assertMatches("product", results.get(0), 4);
        assertThat(results.get(1)).isInstanceOf(Diagonal.class);
        assertThat(results.get(2)).isInstanceOf(Transpose.class);
        a.dense().adjoint().transpose().assertMatches("view of the input", results.get(2), 0);
      }
    }
  }

  @Test
  void usesAndUpdatesArraysFromOutsideOnlyWhenReplayed() {
    DeviceVector total = DEVICE.zeroVector(F64, 3);
    DeviceVector step = DEVICE.vector(new double[] {1, 2, 3});
    try (Recording<DeviceScalar> recording =
        Recording.of(step, x -> sum(plusInto(total, x, total)))) {
      assertThat(total.toDoubleArray()).containsOnly(0);
      assertThat(recording.replay(step).doubleValue()).isEqualTo(6);
      assertThat(recording.replay(step).doubleValue()).isEqualTo(12);
      total.close();
      assertThatThrownBy(() -> recording.replay(step)).isInstanceOf(ClosedException.class);
    }
  }

  @Test
  void aStepThatNeedsTheHostSaysSoAndLeaksNothing() {
    Dense a = DEVICE.randomMatrix(F64, 4, 4, 1);
    long before = DEVICE.memory().liveBytes();
    List<Function<Dense, DeviceArray>> functions =
        List.of(
            x -> svd(x.plus(x)).u(),
            x -> x.times(sum(x).doubleValue()),
            x -> convert(x, I32),
            _ -> DEVICE.vector(new double[] {1}));
    for (Function<Dense, DeviceArray> function : functions) {
      assertThatThrownBy(() -> Recording.of(a, function))
          .isInstanceOf(NotRecordableException.class)
          .hasMessageMatching(".*(host read|upload).*");
    }
    assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(before);
  }

  private static <T> T onAnotherThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, Thread::startVirtualThread)
        .orTimeout(2, TimeUnit.MINUTES)
        .join();
  }

  @Test
  void theFunctionMayWaitForAnotherThreadThatUsesTheDevice() {
    DeviceVector ones = DEVICE.fullVector(F64, 2, 1);
    Supplier<DeviceVector> weights =
        () -> {
          try (Recording<DeviceVector> twice = Recording.of(ones, v -> v.plus(v))) {
            return twice.replay(DEVICE.vector(new double[] {1, 2}));
          }
        };
    try (Recording<DeviceVector> recording =
        Recording.of(ones, x -> x.plus(x).plus(onAnotherThread(weights)))) {
      assertThat(recording.replay(ones).toDoubleArray()).containsExactly(4, 6);
    }
  }

  @Test
  void anotherThreadMayNotUseWhatIsBeingRecorded() {
    DeviceVector ones = DEVICE.fullVector(F64, 2, 1);
    long before = DEVICE.memory().liveBytes();
    List<Function<DeviceVector, DeviceArray>> functions =
        List.of(
            x -> onAnotherThread(() -> x.plus(x)),
            x -> {
              DeviceVector y = x.plus(x);
              return DEVICE.fullVector(F64, 1, onAnotherThread(y::toDoubleArray)[0]);
            });
    for (Function<DeviceVector, DeviceArray> function : functions) {
      assertThatThrownBy(() -> Recording.of(ones, function))
          .hasCauseInstanceOf(NotRecordableException.class)
          .hasMessageContaining("own thread");
    }
    assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(before);
  }

  @Test
  void otherInputsAndAClosedRecordingAreRefused() {
    DeviceVector x = DEVICE.zeroVector(F64, 3);
    Recording<DeviceVector> recording = Recording.of(x, x, (p, q) -> p.plus(q));
    assertThatThrownBy(() -> recording.replay(x)).isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> recording.replay(x, DEVICE.zeroVector(F64, 4)))
        .isInstanceOf(ShapeException.class)
        .hasMessageContaining("input 1");
    assertThatThrownBy(() -> recording.replay(x, DEVICE.zeroVector(F32, 3)))
        .isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> Recording.of(x, p -> recording.replay(p, p)))
        .isInstanceOf(NotRecordableException.class);
    recording.close();
    assertThatThrownBy(() -> recording.replay(x, x)).isInstanceOf(ClosedException.class);
    assertThat(x.toDoubleArray()).containsOnly(0);
  }
}
