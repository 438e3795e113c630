package org.tornadolinalg.tests.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.DType.I64;
import static org.tornadolinalg.DType.BOOL;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.kronInto;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matmulInto;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.pinvInto;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.rank;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.nullspace;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.HashMap;
import java.util.Set;
import java.util.EnumSet;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;
import org.tornadolinalg.Adjoint;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceInfo;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceMemory;
import org.tornadolinalg.DeviceMismatchException;
import org.tornadolinalg.DeviceResult;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Eigenpairs;
import org.tornadolinalg.Eigh;
import org.tornadolinalg.ElementFunction;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Extreme;
import org.tornadolinalg.Hermitian;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.LinalgIterative;
import org.tornadolinalg.LinalgSolve;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.LogDet;
import org.tornadolinalg.Lu;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Norm;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.OperationFamily;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.Qr;
import org.tornadolinalg.Range;
import org.tornadolinalg.Recording;
import org.tornadolinalg.ScalarAccessException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Svd;
import org.tornadolinalg.Tolerance;
import org.tornadolinalg.Trace;
import org.tornadolinalg.Transpose;
import org.tornadolinalg.Triangle;
import org.tornadolinalg.Triangular;


import static org.tornadolinalg.LinalgReduce.sum;
import static org.tornadolinalg.LinalgReduce.cumsum;
import static org.tornadolinalg.LinalgSolve.solve;
import static org.tornadolinalg.LinalgReduce.sort;
import static org.tornadolinalg.LinalgReduce.norm;
import static org.tornadolinalg.LinalgReduce.mean;
import org.tornadolinalg.FaultyDevice;
import org.tornadolinalg.FaultyDevice.Fault;

/** A failure in the middle of an operation leaks nothing, and leaves its inputs unchanged. */
class FaultTest extends OnDevice {
  private static final List<Function<Dense, DeviceArray>> OPERATIONS =
      List.of(a -> pinv(a), a -> solve(a, a), a -> svdvals(a), a -> pinvInto(a, a), a -> copy(a.transpose(), a), a -> cumsum(a.flatten()));

  @ParameterizedTest
  @EnumSource(Fault.class)
  void failingAtEachStep(Fault fault) {
    Host values = Host.random(F64, 33, 33, 1);
    int injected = 0;
    for (Function<Dense, DeviceArray> operation : ON_TORNADO && fault != Fault.LAUNCH ? OPERATIONS.subList(0, 1) : OPERATIONS) {
      Host expected = Host.of(operation.apply(values.upload(DEVICE, F64)));
      FaultyDevice faults = new FaultyDevice(DEVICE.name(), true);
      try (Device device = faults.open()) {
        Dense a = values.upload(device, F64);
        // The status words are allocated once, and kept.
        convert(device.zeroVector(F64, 1), I32).close();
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
  }

  @Test
  void aDeviceWithoutDoubleSaysSoAndRunsFloatJobs() {
    try (Device device = new FaultyDevice(DEVICE.name(), false).open()) {
      assertThat(device.info().supports(C128)).isFalse();
      assertThatThrownBy(() -> device.zeroVector(F64, 1)).isInstanceOf(DeviceUnavailableException.class).hasMessageContainingAll("double precision", "F32");
      assertThatThrownBy(() -> pinv(device.zeroMatrix(I32, 2, 2))).isInstanceOf(DeviceUnavailableException.class);
      Dense singular = device.fullMatrix(F32, 2, 2, 0.25);
      assertThat(pinv(singular).toFlatDoubleArray()).containsExactly(new double[] {1, 1, 1, 1}, within(1e-5));
      assertThat(eigvalsh(singular.times(4)).toDoubleArray()).containsExactly(new double[] {0, 2}, within(1e-5));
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
      assertThatThrownBy(() -> device.warmUpInBackground(kron, I32).join()).hasCauseInstanceOf(KernelException.class);
    }
  }
}
