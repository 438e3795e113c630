package org.tornadolinalg.tests.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.map;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Recording;
import org.tornadolinalg.tests.soak.Workloads;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tornadovm.internal.Refusals;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;

/** What the device leaves with TornadoVM and the driver, and which back ends it will not use. */
@Tag("tornado")
class DriverResourcesTest extends OnDevice {
  /** Counts the device buffers that TornadoVM has handed out, which its API does not tell. */
  private static int buffersInUse() throws ReflectiveOperationException {
    String[] name = DEVICE.name().split(":", -1);
    Object context =
        TornadoExecutionPlan.getDevice(Integer.parseInt(name[1]), Integer.parseInt(name[2]))
            .getDeviceContext();
    Object provider = context.getClass().getMethod("getBufferProvider").invoke(context);
    Field used = provider.getClass().getSuperclass().getDeclaredField("usedBuffers");
    used.setAccessible(true);
    return ((Map<?, ?>) used.get(provider))
        .values().stream().mapToInt(buffers -> ((List<?>) buffers).size()).sum();
  }

  @Test
  void closedRecordingsAndDevicesLeaveNoBuffersAndSpareOtherArrays() throws Exception {
    DeviceVector bystander = DEVICE.fullVector(F64, 5, 3);
    Workloads work = new Workloads(DEVICE);
    work.reopenings(1);
    work.recordings(1);
    int before = buffersInUse();
    work.reopenings(2);
    work.recordings(3);
    // Recordings that other tests forgot may be freed meanwhile.
    assertThat(buffersInUse()).isLessThanOrEqualTo(before);
    assertThat(bystander.toDoubleArray()).containsOnly(3);
  }

  @Test
  void aGraphWithAnOperandThatItNeverReadsRunsAndCloses() {
    DeviceVector x = DEVICE.fullVector(F64, 5, 3);
    try (Recording<DeviceVector> first = Recording.of(x, y -> map((a, _) -> a, y, x))) {
      assertThat(first.replay(x).toDoubleArray()).containsOnly(3);
    }
    assertThat(x.toDoubleArray()).containsOnly(3);
  }

  @ParameterizedTest
  @CsvSource({"METAL, fast math", "PTX, approximate floats", "SPIRV, code generator"})
  void backEndsThatWouldGiveWrongNumbersAreRefused(String backEnd, String reason) {
    assertThat(Refusals.of(backEnd).orElseThrow()).contains(backEnd, reason, "OpenCL");
  }

  @Test
  void openClAndCudaAreUsed() {
    assertThat(Refusals.of("OPENCL")).isEmpty();
    assertThat(Refusals.of("CUDA")).isEmpty();
  }
}
