package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Memory and threads under load. A system property lengthens the runs. */
class LoadTest extends OnDevice {
  private static final int OPERATIONS =
      Integer.getInteger("tornadolinalg.test.operations", ON_TORNADO ? 3000 : 60_000);

  private static long heapInUse() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void memoryStaysFlatWithScopesAndWithout(boolean scoped) {
    try (Device device = Device.open(DEVICE.name())) {
      churn(device, scoped, 600);
      device.memory().trim();
      long heap = heapInUse();
      long reserved = churn(device, scoped, OPERATIONS);
      device.memory().trim();
      assertThat(device.memory().liveBytes() + device.memory().pooledBytes()).isZero();
      assertThat(reserved).isLessThanOrEqualTo(scoped ? 32L << 20 : 400L << 20);
      assertThat(heapInUse() - heap).isLessThan(2L << 20);
    }
  }

  /** Returns the most memory that the device held. */
  private static long churn(Device device, boolean scoped, int operations) {
    SplittableRandom random = new SplittableRandom(1);
    long reserved = 0;
    for (int n = 0; n < operations; n += 3) {
      try (Scope _ = scoped ? device.scope() : null) {
        DeviceVector x = device.fullVector(F64, 1 + random.nextInt(2000), n);
        x.plus(x).times(n);
      }
      reserved = Math.max(reserved, device.memory().liveBytes() + device.memory().pooledBytes());
    }
    return reserved;
  }

  @Test
  void runningOutFreesForgottenArraysThenThrowsAndRecovers() {
    try (Device device = Device.open(DEVICE.name())) {
      device.memory().setLimit(4 << 20);
      for (int n = 0; n < 8; n++) {
        assertThat(device.zeroVector(F64, 200_000).length()).isEqualTo(200_000);
      }
      Dense a = device.randomMatrix(F64, 400, 400, 1);
      Host before = Host.of(a);
      assertThatThrownBy(() -> pinv(a))
          .isInstanceOf(OutOfDeviceMemoryException.class)
          .hasMessageContainingAll("4,194,304", "setLimit");
      assertThat(device.memory().liveBytes()).isLessThan(400 * 400 * 8 + 256);
      before.assertMatches("the operand", a, 0);
      device.memory().setLimit(64 << 20);
      assertThat(Host.identity(400).errorOf(Host.of(matmul(a, pinv(a))))).isLessThan(1e-10);
    }
  }

  @Test
  void newArraysNeverShowOldContents() {
    DEVICE.fullMatrix(F64, 9, 9, Double.NaN).close();
    assertThat(
            ((Triangular) convert(DEVICE.zeroMatrix(F32, 9, 9).upper(), F64))
                .unwrap()
                .toFlatDoubleArray())
        .containsOnly(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eightThreadsGetTheSingleThreadedBits(boolean virtual) throws Exception {
    Function<Integer, double[]> job =
        seed -> {
          try (Scope _ = DEVICE.scope()) {
            Dense a = DEVICE.randomMatrix(F64, 40, 33, seed);
            return matmul(pinv(a), a).toFlatDoubleArray();
          }
        };
    try (ExecutorService threads =
        virtual ? Executors.newVirtualThreadPerTaskExecutor() : Executors.newFixedThreadPool(8)) {
      List<Future<double[]>> results =
          IntStream.range(0, 32).mapToObj(seed -> threads.submit(() -> job.apply(seed))).toList();
      for (int seed = 0; seed < results.size(); seed++) {
        assertThat(results.get(seed).get()).isEqualTo(job.apply(seed));
      }
    }
  }

  @Test
  void closingUnderAnotherThreadGivesAnExceptionOrTheRightAnswer() throws Exception {
    try (ExecutorService other = Executors.newSingleThreadExecutor()) {
      for (int round = 0; round < 20; round++) {
        DeviceVector x = DEVICE.fullVector(F64, 1000, 1);
        CountDownLatch started = new CountDownLatch(1);
        Future<?> user =
            other.submit(
                () ->
                    assertThatThrownBy(
                            () -> {
                              while (true) {
                                try (DeviceVector twice = x.plus(x)) {
                                  started.countDown();
                                  assertThat(twice.toDoubleArray()).containsOnly(2);
                                }
                              }
                            })
                        .isInstanceOf(ClosedException.class));
        assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
        x.close();
        DEVICE.fullVector(F64, 1000, 7);
        user.get();
      }
    }
  }

  @Test
  void anInterruptStopsAFactorisationAndTheDeviceGoesOn() {
    Dense a =
        DEVICE.randomMatrix(F64, 130, 130, 1).plus(DEVICE.identity(F64, 130).times(200).toDense());
    for (Runnable factorisation :
        List.<Runnable>of(
            () -> pinv(a), () -> svd(a), () -> eigh(a), () -> cholesky(a), () -> solve(a, a))) {
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(factorisation::run).isInstanceOf(OperationInterruptedException.class);
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
    }
    Host.identity(130).assertMatches("afterwards", solve(a, a), 130);
  }

  @Test
  void noThreadOfOursKeepsTheJvmAlive() {
    sum(DEVICE.randomVector(F64, 1_000_000, 1)).doubleValue();
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().contains("linalg"))
        .allMatch(Thread::isDaemon);
  }

  @Test
  @Tag("long")
  void anArrayAboveTwoGigabytesWorks() {
    int n = 300_000_000;
    try (Device device = Device.open(DEVICE.name())) {
      DeviceVector x = device.fullVector(F64, n, 1);
      copy(device.vector(new double[] {5, 7}), x.slice(Range.of(n - 2, n)));
      assertThat(sum(x).doubleValue()).isEqualTo(n + 10);
      assertThat(x.slice(Range.of(n - 3, n)).toDoubleArray()).containsExactly(1, 5, 7);
    }
  }
}
