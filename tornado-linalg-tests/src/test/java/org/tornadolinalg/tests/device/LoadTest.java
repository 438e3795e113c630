package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.count;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.fillInto;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;

import java.util.List;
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
import org.tornadolinalg.Axis;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.tests.soak.Footprint;
import org.tornadolinalg.tests.soak.Workloads;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Memory and threads under load; {@code scripts/soak} has the long forms. */
class LoadTest extends OnDevice {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void memoryStaysFlatWithScopesAndWithout(boolean scoped) {
    try (Device device = Device.open(DEVICE.name())) {
      Workloads work = new Workloads(device);
      work.smallOperations(600, scoped);
      Footprint before = Footprint.of(device);
      work.smallOperations(ON_TORNADO ? 3000 : 60_000, scoped);
      Footprint after = Footprint.of(device);
      assertThat(after.live() + after.pooled()).isZero();
      assertThat(work.mostReserved()).isLessThanOrEqualTo(scoped ? 32L << 20 : 400L << 20);
      assertThat(after.heap() - before.heap()).isLessThan(2L << 20);
    }
  }

  @Test
  void evictedKernelsAreCompiledAgainAndLeaveNoClasses() {
    System.setProperty("tornadolinalg.cache.kernels", "8");
    try (Device device = Device.open(DEVICE.name())) {
      Workloads work = new Workloads(device);
      device.trace(() -> work.evictedFunctions(18));
      Footprint before = Footprint.of(device);
      int compilations = device.trace(() -> work.evictedFunctions(18)).compilations();
      // Measured before any assertion, since the first one loads classes of its own.
      Footprint after = Footprint.of(device);
      assertThat(compilations).isEqualTo(18);
      assertThat(after.classes() - before.classes()).isLessThan(9);
    } finally {
      System.clearProperty("tornadolinalg.cache.kernels");
    }
  }

  @Test
  void thePoolKeepsNoMoreThanItsLimit() {
    try (Device device = Device.open(DEVICE.name())) {
      device.zeroVector(F64, 200_000).close();
      assertThat(device.memory().pooledBytes()).isGreaterThanOrEqualTo(1_600_000);
      device.memory().setPoolLimit(1_000_000);
      assertThat(device.memory().pooledBytes()).isLessThanOrEqualTo(1_000_000);
      device.zeroVector(F64, 200_000).close();
      assertThat(device.memory().pooledBytes()).isLessThanOrEqualTo(1_000_000);
    }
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
    List<Function<Device, DeviceArray>> zeros =
        List.of(
            device -> device.zeroMatrix(F64, 9, 9),
            device -> convert(device.zeroMatrix(F32, 9, 9).upper(), F64).unwrap(),
            device -> device.zeroVector(F64, 9).asDiagonal().toDense(),
            device -> matmul(device.zeroMatrix(F64, 9, 0), device.zeroMatrix(F64, 0, 9)),
            device -> sum(device.zeroMatrix(F64, 0, 9), Axis.DOWN),
            device -> pinv(device.zeroMatrix(F64, 9, 5)));
    try (Device device = Device.open(DEVICE.name())) {
      // One slab, which is soiled from end to end.
      device.memory().setLimit(1 << 20);
      for (Function<Device, DeviceArray> make : zeros) {
        device.fullVector(F64, (1 << 20) / 8, Double.NaN).close();
        try (Scope _ = device.scope()) {
          assertThat(make.apply(device).toFlatDoubleArray()).containsOnly(0);
        }
      }
    }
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

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void closingUnderAnotherThreadGivesAnExceptionOrTheRightAnswer(boolean wholeDevice)
      throws Exception {
    try (ExecutorService other = Executors.newSingleThreadExecutor()) {
      for (int round = 0; round < 20; round++) {
        Device device = wholeDevice ? Device.open(DEVICE.name()) : DEVICE;
        DeviceVector x = device.fullVector(F64, 1000, 1);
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
        (wholeDevice ? device : x).close();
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
            () -> pinv(a),
            () -> svd(a),
            () -> eigh(a.hermitian()),
            () -> cholesky(a.hermitian()),
            () -> solve(a, a))) {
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
  void anInterruptStopsALongProductOrReduction() {
    assumeFalse(DEVICE.info().isGpu(), "a GPU would finish these at once");
    Dense integers = DEVICE.fullMatrix(I64, 1500, 1500, 1);
    Dense factor = DEVICE.randomMatrix(F64, 200, 200, 3);
    long live = DEVICE.memory().liveBytes();
    for (Runnable call :
        List.<Runnable>of(
            () -> matmul(integers, integers), () -> max(Kronecker.of(factor, factor)))) {
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(call::run).isInstanceOf(OperationInterruptedException.class);
      } finally {
        assertThat(Thread.interrupted()).isTrue();
      }
      assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(live);
    }
  }

  @Test
  void aLaunchInPiecesLeavesOutNoGroup() {
    int n = 700;
    Dense rows = fillInto((i, _) -> i, DEVICE.zeroMatrix(I64, n, n));
    Dense product = matmul(rows, rows.transpose());
    Dense expected = fillInto((i, j) -> i.times(j).times(n), DEVICE.zeroMatrix(I64, n, n));
    assertThat(count(product.minus(expected)).longValue()).isZero();
    Dense factor = DEVICE.fullMatrix(I64, 77, 77, 1);
    Kronecker ones = Kronecker.of(factor, factor);
    assertThat(count(ones).longValue()).isEqualTo(ones.size());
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
    try (Device device = Device.open(DEVICE.name())) {
      new Workloads(device).hugeArray();
    }
  }
}
