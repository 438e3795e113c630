package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.solve;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.OnDevice;

/** With portable kernels, jvm makes the same launches as tornado, where these sizes are slow. */
class LaunchLimitsTest extends OnDevice {
  @Test
  @Tag("jvm")
  void holdOnJvm() {
    assertCholeskyLimits();
    assertSolveLimits();
  }

  @Test
  @Tag("tornado")
  @Tag("long")
  void holdOnTornado() {
    assertCholeskyLimits();
    assertSolveLimits();
  }

  private static void assertCholeskyLimits() {
    int n = 2048;
    Dense a = DEVICE.randomMatrix(F64, n, n, 1).hermitian().toDense();
    copy(DEVICE.fullVector(F64, n, n), a.diagonal());
    List<Cholesky> result = new ArrayList<>();
    assertWithinLimits(DEVICE.trace(() -> result.add(cholesky(a))));
    DeviceVector x = DEVICE.randomVector(F64, n, 2);
    assertThat(result.getFirst().solve(matmul(a, x)).toDoubleArray())
        .containsExactly(x.toDoubleArray(), within(1e-12));
  }

  private static void assertSolveLimits() {
    int n = 1024;
    Dense a = DEVICE.normalMatrix(F64, n, n, 1);
    Dense x = DEVICE.randomMatrix(F64, n, 40, 2);
    Dense b = matmul(a, x);
    List<double[]> result = new ArrayList<>();
    assertWithinLimits(DEVICE.trace(() -> result.add(solve(a, b).toFlatDoubleArray())));
    assertThat(result.getFirst()).containsExactly(x.toFlatDoubleArray(), within(1e-8));
  }

  private static void assertWithinLimits(Trace trace) {
    assertThat(trace.launches().size()).isLessThanOrEqualTo(300);
    assertThat(trace.hostReads()).isLessThanOrEqualTo(3);
  }
}
