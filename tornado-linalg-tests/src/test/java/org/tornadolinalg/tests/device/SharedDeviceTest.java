package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.mapInto;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.tests.support.OnDevice;

/** Operations of several threads overlap, and each acts as if it ran alone. */
@Tag("jvm")
class SharedDeviceTest extends OnDevice {
  private static void inThreads(int threads, IntConsumer work) {
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      IntStream.range(0, threads)
          .mapToObj(n -> CompletableFuture.runAsync(() -> work.accept(n), pool))
          .toList()
          .forEach(CompletableFuture::join);
    }
  }

  @Test
  void aShortCallEndsWhileALongOneRuns() throws InterruptedException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    DeviceVector small = DEVICE.arange(F64, 4);
    MatrixBatch many = DEVICE.randomBatch(F64, 4000, 24, 24, 1).times(1e100);
    CompletableFuture<Throwable> end = new CompletableFuture<>();
    Thread slow = Thread.ofPlatform().start(() -> end.complete(catchThrowable(() -> expm(many))));
    while (slow.isAlive()
        && Arrays.stream(slow.getStackTrace())
            .noneMatch(frame -> frame.getMethodName().equals("launchInterruptibly"))) {
      Thread.sleep(1);
    }
    assertThat(sum(small).doubleValue()).isEqualTo(6);
    slow.interrupt();
    assertThat(end.join()).isInstanceOf(OperationInterruptedException.class);
  }

  @Test
  void eachThreadGetsItsOwnAnswersAndFailures() {
    Dense shared = DEVICE.normalMatrix(F64, 40, 40, 1);
    Dense broken = DEVICE.fullMatrix(F64, 40, 40, Double.NaN);
    List<double[]> alone = IntStream.range(0, 4).mapToObj(n -> work(shared, n)).toList();
    inThreads(
        4,
        n -> {
          for (int round = 0; round < 15; round++) {
            assertThat(work(shared, n)).isEqualTo(alone.get(n));
            assertThatThrownBy(() -> qr(broken)).isInstanceOf(NonFiniteException.class);
          }
        });
  }

  private static double[] work(Dense shared, int seed) {
    try (Scope _ = DEVICE.scope()) {
      return solve(shared, matmul(shared, DEVICE.normalMatrix(F64, 40, 40, seed)))
          .toFlatDoubleArray();
    }
  }

  @Test
  void updatesOfOneArrayAreNeverSeenHalfDone() {
    DeviceVector counts = DEVICE.zeroVector(F64, 20_000);
    inThreads(
        4,
        _ -> {
          for (int round = 0; round < 50; round++) {
            mapInto(x -> x.plus(1), counts, counts);
            try (DeviceVector seen = convert(counts, F64)) {
              assertThat(Arrays.stream(seen.toDoubleArray()).distinct().count()).isOne();
            }
          }
        });
    assertThat(counts.toDoubleArray()).containsOnly(200);
  }

  @Test
  void closingAnArrayWaitsForThoseWhoUseIt() {
    for (int round = 0; round < 30; round++) {
      Dense ones = DEVICE.fullMatrix(F64, 100, 100, 1);
      CountDownLatch used = new CountDownLatch(1);
      inThreads(
          2,
          n -> {
            if (n == 0) {
              assertThatThrownBy(() -> useUntilClosed(ones, used))
                  .isInstanceOf(ClosedException.class);
              return;
            }
            while (used.getCount() > 0) {
              Thread.onSpinWait();
            }
            ones.close();
            DEVICE.fullMatrix(F64, 100, 100, 7).close();
          });
    }
  }

  private static void useUntilClosed(Dense ones, CountDownLatch used) {
    while (true) {
      used.countDown();
      try (Dense square = matmul(ones, ones)) {
        assertThat(Arrays.stream(square.toFlatDoubleArray()).allMatch(x -> x == 100)).isTrue();
      }
    }
  }
}
