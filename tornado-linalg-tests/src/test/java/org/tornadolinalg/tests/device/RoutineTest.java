package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.Linalg.argsort;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.cumsum;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.eigvals;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matmulInto;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.min;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sort;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.FaultyDevice;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.tests.support.OnDevice;

/** A device's own routine is a launch like any other. */
@Tag("once")
class RoutineTest extends OnDevice {
  /** The whole factorisations are left to the tests of the device that offers them. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"LU", "QR"})
  void aDeviceMayOfferAnyOneRoutine(Routine only) {
    try (Device device = new FaultyDevice("jvm", true).offering(only::equals).open()) {
      Dense a = device.normalMatrix(F64, 67, 67, 1);
      Trace trace =
          device.trace(
              () -> {
                Dense gram = matmul(a.transpose(), a);
                assertThat(Reference.matmul(a.transpose(), a).relativeError(gram))
                    .isLessThan(1e-14);
                assertThat(Reference.solve(a, gram).relativeError(solve(a, gram)))
                    .isLessThan(1e-11);
                assertThat(Reference.svdvals(a).relativeError(svdvals(a))).isLessThan(1e-13);
                assertThat(Reference.eigvalsh(gram).relativeError(eigvalsh(gram)))
                    .isLessThan(1e-13);
                DeviceMatrix corner = a.block(0, 0, 9, 9);
                assertThat(Reference.eigvals(corner).relativeError(eigvals(corner)))
                    .isLessThan(1e-13);
                assertThat(Reference.cholesky(gram).relativeError(cholesky(gram).lower()))
                    .isLessThan(1e-11);
                assertThat(Reference.sum(gram).relativeError(sum(gram))).isLessThan(1e-13);
                Dense tall = device.normalMatrix(F64, 4000, 20, 2);
                DeviceVector y = device.normalMatrix(F64, 4000, 1, 3).flatten();
                assertThat(Reference.lstsq(tall, y).relativeError(lstsq(tall, y).solution()))
                    .isLessThan(1e-13);
                assertStreamsAreRight(gram.flatten());
                assertBatchesAreRight(device.normalBatch(F64, 2, 5, 5, 4));
                assertThat(Reference.pinv(a).relativeError(pinv(a))).isLessThan(1e-11);
                assertThat(a.transpose().toDense().transpose().toDoubleArray())
                    .isEqualTo(a.toDoubleArray());
              });
      assertThat(trace.launches())
          .filteredOn(launch -> launch.source().contains("is a routine of this device"))
          .extracting(Trace.Launch::kernel)
          .containsOnly(only.launchName());
    }
  }

  /**
   * With -1 above a diagonal of ones, no pivot is small, and the condition doubles with each row.
   */
  @ParameterizedTest
  @EnumSource(names = {"F32", "F64", "C64", "C128"})
  void routinesEstimateAConditionAsKernelsDo(DType dtype) {
    int n = 67;
    double[][] rows = new double[n][n];
    for (int i = 0; i < n; i++) {
      Arrays.fill(rows[i], i + 1, n, -1 - i % 3 / 4.0);
      rows[i][i] = 1;
    }
    List<String> messages = new ArrayList<>();
    for (boolean offered : new boolean[] {false, true}) {
      try (Device device = new FaultyDevice("jvm", true).offering(_ -> offered).open()) {
        DeviceMatrix a = convert(device.matrix(rows), dtype);
        messages.add(
            catchThrowableOfType(SingularMatrixException.class, () -> solve(a, a.column(0)))
                .getMessage());
      }
    }
    assertThat(messages.getLast()).contains("condition").isEqualTo(messages.getFirst());
  }

  private static void assertBatchesAreRight(MatrixBatch batch) {
    DeviceMatrix a = batch.matrix(1);
    assertThat(Reference.matmul(a, a).relativeError(matmul(batch, batch).matrix(1)))
        .isLessThan(1e-14);
    assertThat(Reference.inv(a).relativeError(inv(batch).matrix(1))).isLessThan(1e-12);
    assertThat(Reference.eigvalsh(a.hermitian()).relativeError(eigvalsh(batch.hermitian()).row(1)))
        .isLessThan(1e-14);
  }

  private static void assertStreamsAreRight(DeviceVector x) {
    assertThat(Reference.dot(x, x).relativeError(dot(x, x))).isLessThan(1e-13);
    assertThat(Reference.norm(x).relativeError(norm(x))).isLessThan(1e-13);
    assertThat(Reference.cumsum(x).relativeError(cumsum(x))).isLessThan(1e-13);
    assertThat(Reference.max(x).relativeError(max(x))).isZero();
    assertThat(Reference.min(x).relativeError(min(x))).isZero();
    assertThat(Reference.sort(x).relativeError(sort(x))).isZero();
    assertThat(Reference.argsort(x).relativeError(argsort(x))).isZero();
  }

  @Test
  void theTraceAndTheLimitSeeARoutinesScratchMemory() {
    try (Device device = Device.open("jvm")) {
      Dense a = device.normalMatrix(F64, 300, 300, 2);
      long matrix = 300L * 300 * Double.BYTES;
      long peak = device.trace(() -> svd(a).close()).peakBytes();
      // The scaled copy, U and V alone are three matrices.
      assertThat(peak).isBetween(4 * matrix, 8 * matrix);

      long live = device.memory().liveBytes();
      device.memory().setLimit(live + 4 * matrix);
      assertThatThrownBy(() -> svd(a)).isInstanceOf(OutOfDeviceMemoryException.class);
      assertThat(device.memory().liveBytes()).isEqualTo(live);
    }
  }

  @Test
  void anInterruptStopsLongRoutinesAndKernels() {
    Dense reals = DEVICE.fullMatrix(F64, 4000, 4000, 1);
    long live = DEVICE.memory().liveBytes();
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> matmul(reals, reals),
            () -> map(x -> x.sin().sin().sin().sin().sin().sin(), reals))) {
      Thread.currentThread().interrupt();
      try {
        assertThatThrownBy(call).isInstanceOf(OperationInterruptedException.class);
      } finally {
        assertThat(Thread.interrupted()).as("the flag stays set").isTrue();
      }
      assertThat(DEVICE.memory().liveBytes()).isEqualTo(live);
    }
  }

  @Test
  void anInterruptNeverLeavesADestinationHalfWritten() {
    int n = 600;
    Dense ones = DEVICE.fullMatrix(I64, n, n, 1);
    Dense destination = DEVICE.zeroMatrix(I64, n, n);
    Thread.currentThread().interrupt();
    try {
      matmulInto(ones, ones, destination);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(sum(destination).doubleValue()).isEqualTo(Math.pow(n, 3));
  }
}
