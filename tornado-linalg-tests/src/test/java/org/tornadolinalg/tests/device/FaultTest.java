package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.outer;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.pinvInto;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.svdvals;

import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Expr;
import org.tornadolinalg.FaultyDevice;
import org.tornadolinalg.FaultyDevice.Fault;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.OperationFamily;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** A failure in the middle of an operation leaks nothing, and leaves its inputs unchanged. */
class FaultTest extends OnDevice {
  private static final List<Function<Dense, DeviceArray>> OPERATIONS =
      List.of(
          a -> pinv(a),
          a -> solve(a, a),
          a -> svdvals(a),
          a -> pinvInto(a, a),
          a -> copy(a.transpose(), a),
          a -> cumsum(a.flatten()));

  @ParameterizedTest
  @EnumSource(Fault.class)
  void failingAtEachStep(Fault fault) {
    Host values = Host.random(F64, 33, 33, 1);
    int injected = 0;
    for (Function<Dense, DeviceArray> operation :
        ON_TORNADO && fault != Fault.LAUNCH ? OPERATIONS.subList(0, 1) : OPERATIONS) {
      Host expected = Host.of(operation.apply(values.upload(DEVICE, F64)));
      FaultyDevice faults = new FaultyDevice(DEVICE.name(), true);
      try (Device device = faults.open()) {
        Dense a = values.upload(device, F64);
        // The status words are allocated once, and kept.
        assertThatThrownBy(() -> convert(a, I32)).isInstanceOf(InexactConversionException.class);
        long live = device.memory().liveBytes();
        for (int step = 0; ; step += 1 + step / 8) {
          // What has compiled stays compiled, so there each attempt gets one step further.
          faults.failAfter(fault, fault == Fault.COMPILATION ? Math.min(step, 1) : step);
          try {
            DeviceArray result = operation.apply(a);
            faults.failAfter(null, 0);
            expected.assertMatches("after " + step + " failures", result, 0);
            break;
          } catch (KernelException | OutOfDeviceMemoryException e) {
            faults.failAfter(null, 0);
            injected++;
            assertThat(e).hasMessageContaining("injected");
            assertThat(device.memory().liveBytes()).isEqualTo(live);
            values.assertMatches("the operand", a, 0);
          }
        }
      }
    }
    assertThat(injected).isPositive();
    System.out.printf("%d %s faults injected on %s%n", injected, fault, DEVICE.name());
  }

  /** On jvm a slender matrix is a single panel, so the check between panels is not enough. */
  @Test
  void anInterruptStopsTheQrOfASlenderMatrixMidway() {
    // Only kernels are watched.
    FaultyDevice watched = new FaultyDevice("jvm", true).offering(r -> r != Routine.QR_PANEL);
    AtomicInteger panels = new AtomicInteger();
    try (Device device = watched.open()) {
      Dense a = device.randomMatrix(F64, 1025, 65, 1);
      watched.watch(
          launch -> {
            if (launch.program().name().equals("qr_panel")) {
              panels.incrementAndGet();
              Thread.currentThread().interrupt();
            }
          });
      try {
        assertThatThrownBy(() -> qr(a)).isInstanceOf(OperationInterruptedException.class);
      } finally {
        Thread.interrupted();
      }
    }
    assertThat(panels).hasValue(1);
  }

  @Test
  void anInterruptInsideAFactorisationLeaksNothing() {
    Host values = Host.random(F64, 257, 257, 1);
    FaultyDevice faults = new FaultyDevice(DEVICE.name(), true);
    try (Device device = faults.open()) {
      Dense a = values.upload(device, F64);
      for (Function<Dense, DeviceArray> operation : OPERATIONS.subList(0, 2)) {
        Host expected = Host.of(operation.apply(a));
        device.memory().trim();
        long live = device.memory().liveBytes();
        AtomicInteger launches = new AtomicInteger();
        faults.beforeEachLaunch(
            () -> {
              if (launches.incrementAndGet() == 2) {
                Thread.currentThread().interrupt();
              }
            });
        try {
          assertThatThrownBy(() -> operation.apply(a))
              .isInstanceOf(OperationInterruptedException.class);
        } finally {
          assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(device.memory().liveBytes()).isLessThanOrEqualTo(live);
        expected.assertMatches("afterwards", operation.apply(a), 0);
      }
    }
  }

  @Test
  void sizesThatOverflowAreRefusedBeforeAnyAllocation() {
    FaultyDevice faults = new FaultyDevice(DEVICE.name(), true);
    try (Device device = faults.open()) {
      // 2^32 entries, which wrap round to none.
      int n = 1 << 16;
      DeviceVector x = device.zeroVector(F64, n);
      faults.failAfter(Fault.ALLOCATION, 0);
      for (ThrowingCallable call :
          List.<ThrowingCallable>of(
              () -> device.zeroMatrix(F64, n, n),
              () -> device.randomMatrix(F32, n, n, 1),
              () -> device.zeroVector(C128, 1 << 30),
              () -> kron(x, x),
              () -> outer(x, x),
              () -> x.asDiagonal().toDense(),
              () -> matmul(x.asColumn(), x.asColumn().transpose()),
              () -> map(Expr::plus, x.asColumn(), x))) {
        assertThatThrownBy(call).isInstanceOf(ShapeException.class).hasMessageContaining("2^31");
      }
    }
  }

  @Test
  void aDeviceWithoutDoubleSaysSoAndRunsFloatJobs() {
    try (Device device = new FaultyDevice(DEVICE.name(), false).open()) {
      assertThat(device.info().supports(C128)).isFalse();
      assertThatThrownBy(() -> device.zeroVector(F64, 1))
          .isInstanceOf(DeviceUnavailableException.class)
          .hasMessageContainingAll("double precision", "F32");
      assertThatThrownBy(() -> pinv(device.zeroMatrix(I32, 2, 2)))
          .isInstanceOf(DeviceUnavailableException.class);
      Dense singular = device.fullMatrix(F32, 2, 2, 0.25);
      assertThat(pinv(singular).toFlatDoubleArray())
          .containsExactly(new double[] {1, 1, 1, 1}, within(1e-5));
      assertThat(eigvalsh(singular.times(4)).toDoubleArray())
          .containsExactly(new double[] {0, 2}, within(1e-5));
      assertThat(norm(singular).plus(mean(singular)).doubleValue()).isCloseTo(0.75, within(1e-6));
    }
  }

  @Test
  void aFailedWarmUpIsReported() {
    FaultyDevice faults = new FaultyDevice(DEVICE.name(), true);
    try (Device device = faults.open()) {
      faults.failAfter(Fault.COMPILATION, 0);
      Set<OperationFamily> kron = Set.of(OperationFamily.KRON);
      assertThatThrownBy(() -> device.warmUp(kron, I32)).isInstanceOf(KernelException.class);
      assertThatThrownBy(() -> device.warmUpInBackground(kron, I32).join())
          .hasCauseInstanceOf(KernelException.class);
    }
  }
}
