package org.tornadolinalg.tests.interop;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.sum;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.tornadovm.GraphTasks;
import uk.ac.manchester.tornado.api.TaskGraph;

/** TornadoVM only prints the code of a driver's failure. None may end in wrong numbers. */
@Tag("tornado")
class FailingDriverTest {
  private static final String PASSED = "every failure was caught";

  @Test
  void failuresThrowAndTheDeviceRecovers(@TempDir Path folder) throws Exception {
    String driver = folder.resolve("failing-driver.so").toString();
    assumeTrue(builds(driver), "a failing driver needs Linux, gcc and the OpenCL headers");
    assertThat(FreshJvm.run(Map.of("LD_PRELOAD", driver), List.of(), Job.class)).contains(PASSED);
  }

  private static boolean builds(String driver) throws InterruptedException {
    try (InputStream source =
        FailingDriverTest.class.getResourceAsStream("/interop/failing-driver.c")) {
      Process gcc =
          new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", driver, "-xc", "-", "-ldl").start();
      try (OutputStream input = gcc.getOutputStream()) {
        source.transferTo(input);
      }
      return gcc.waitFor() == 0 && System.getProperty("os.name").equals("Linux");
    } catch (IOException _) {
      return false;
    }
  }

  /** The program that runs above the failing driver. */
  static final class Job {
    private static int round;

    private Job() {}

    public static void main(String[] arguments) {
      refusedBuffers();
      for (String call : List.of("launch", "write", "read")) {
        failEachCallInTurn(variable(call + "_countdown"));
      }
      System.out.println(PASSED);
    }

    private static void refusedBuffers() {
      MemorySegment refusedBytes = variable("refused_bytes");
      try (Device device = Device.open("tornado")) {
        DeviceVector kept = device.fullVector(F64, 1000, 2);
        refusedBytes.set(JAVA_LONG, 0, 40_000_000);
        assertThatThrownBy(() -> device.fullVector(F64, 6_000_000, 1))
            .isInstanceOf(OutOfDeviceMemoryException.class);
        GraphTasks tasks = GraphTasks.on(new TaskGraph("refused"));
        tasks.device().fullVector(F64, 6_000_000, 1);
        assertThatThrownBy(tasks::plan).isInstanceOf(OutOfDeviceMemoryException.class);

        // The largest staging array, and then the small arrays of a new kernel.
        refusedBytes.set(JAVA_LONG, 0, 2_000_000);
        assertThatThrownBy(() -> device.vector(new double[400_000]))
            .isInstanceOf(OutOfDeviceMemoryException.class);
        refusedBytes.set(JAVA_LONG, 0, 0);
        assertThatThrownBy(() -> cumsum(kept)).isInstanceOf(OutOfDeviceMemoryException.class);

        refusedBytes.set(JAVA_LONG, 0, Long.MAX_VALUE);
        assertThat(cumsum(kept).toDoubleArray()).startsWith(2, 4).endsWith(2000);
        assertThat(sum(device.fullVector(F64, 6_000_000, 1)).doubleValue()).isEqualTo(6e6);
      }
    }

    private static void failEachCallInTurn(MemorySegment countdown) {
      int caught = 0;
      for (int call = 1; countdown.get(JAVA_LONG, 0) == 0; call++) {
        try (Device device = Device.open("tornado")) {
          DeviceVector other = compute(device);
          countdown.set(JAVA_LONG, 0, call);
          try {
            compute(device);
          } catch (KernelException e) {
            caught++;
            assertThat(e).hasMessageContaining("open it again");
            assertThatThrownBy(other::toDoubleArray).isInstanceOf(KernelException.class);
          }
        }
      }
      countdown.set(JAVA_LONG, 0, 0);
      assertThat(caught).isPositive();
    }

    /** Each time has numbers and a length of its own, so that stale ones show. */
    private static DeviceVector compute(Device device) {
      double[] values = new double[++round];
      values[round - 1] = round;
      DeviceVector x = device.vector(values);
      DeviceVector y = x.times(round).plus(x);
      values[round - 1] *= round + 1;
      assertThat(y.toDoubleArray()).isEqualTo(values);
      return y;
    }

    @SuppressWarnings("restricted")
    private static MemorySegment variable(String name) {
      return SymbolLookup.libraryLookup(Path.of(System.getenv("LD_PRELOAD")), Arena.global())
          .findOrThrow(name)
          .reinterpret(Long.BYTES);
    }
  }
}
