package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.convert;

import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Device;
import org.tornadolinalg.Scope;
import org.tornadolinalg.tests.support.OnDevice;

/** The words by which kernels report a failure stay for good, and must hold no large slab. */
class StatusWordsTest extends OnDevice {
  /** On tornado, a warm-up reserves no more than the smallest slab. */
  @Test
  @Tag("once")
  void theMemoryOfAWarmUpCanBeReturned() {
    assertNothingStaysPooled(device -> device.warmUp(Set.of(), I64));
  }

  @Test
  void theMemoryOfAClosedArrayCanBeReturned() {
    assertNothingStaysPooled(device -> device.zeroVector(BOOL, 40 << 20).close());
  }

  private static void assertNothingStaysPooled(Consumer<Device> fillPool) {
    try (Device device = Device.open(DEVICE.name())) {
      fillPool.accept(device);
      assertThat(device.memory().pooledBytes()).isGreaterThanOrEqualTo(32 << 20);
      try (Scope _ = device.scope()) {
        // A narrowing conversion checks its values.
        convert(device.vector(new long[] {1}), I32);
      }
      device.memory().trim();
      assertThat(device.memory().liveBytes()).isPositive();
      assertThat(device.memory().pooledBytes()).isZero();
    }
  }
}
