package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.kron;

import java.lang.foreign.ValueLayout;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;

/** The form of a jvm kernel that serves arrays above 2 GB gives the bits of the usual one. */
@Tag("once")
class SegmentAccessTest {
  private static final String LARGEST_BUFFER = "tornadolinalg.jvm.largestBuffer";

  @ParameterizedTest
  @EnumSource(DType.class)
  void inElementAndGroupKernels(DType dtype) {
    List<byte[]> usual = results(dtype);
    // Between the sizes of the operands, so that one kernel runs in both forms.
    System.setProperty(LARGEST_BUFFER, "256");
    try {
      assertThat(results(dtype)).containsExactlyElementsOf(usual);
    } finally {
      System.clearProperty(LARGEST_BUFFER);
    }
  }

  private static List<byte[]> results(DType dtype) {
    try (Device device = Device.open("jvm")) {
      Dense small = device.randomMatrix(dtype, 2, 2, 1);
      Dense large = device.randomMatrix(dtype, 257, 33, 2);
      return List.of(
          bytes(kron(small.adjoint(), small)),
          bytes(kron(small.adjoint(), large)),
          bytes(cumsum(large, Axis.DOWN)));
    }
  }

  private static byte[] bytes(DeviceArray array) {
    return array.toHost().data().toArray(ValueLayout.JAVA_BYTE);
  }
}
