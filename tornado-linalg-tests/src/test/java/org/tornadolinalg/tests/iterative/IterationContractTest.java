package org.tornadolinalg.tests.iterative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.IterationOptions.DEFAULT;
import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.lanczos;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.matmulInto;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMismatchException;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Eigenpairs;
import org.tornadolinalg.Extreme;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.OnDevice;

/** What both methods promise about users' code, stopping and memory. */
class IterationContractTest extends OnDevice {
  private static final int SIZE = 64;

  enum Method {
    LANCZOS,
    CONJUGATE_GRADIENT;

    /** Returns the answer, having closed all that it made. */
    double[] run(LinearOperator a, IterationOptions options) {
      if (this == LANCZOS) {
        try (Eigenpairs pairs = lanczos(a, 1, Extreme.SMALLEST, options)) {
          return pairs.eigenvalues().toDoubleArray();
        }
      }
      try (DeviceVector b = DEVICE.fullVector(F64, SIZE, 1);
          IterativeSolution found = conjugateGradient(a, b, options)) {
        return found.solution().toDoubleArray();
      }
    }
  }

  private Dense matrix;
  private LinearOperator operator;

  @BeforeEach
  void makeOperator() {
    matrix = Operators.laplacian(SIZE).upload(DEVICE, F64);
    operator = LinearOperator.of(matrix);
  }

  private static LinearOperator custom(UnaryOperator<DeviceVector> function) {
    return new Operators.Custom(DEVICE, F64, SIZE, function);
  }

  private static void assertFailsCleanly(
      Class<?> failure, Method method, LinearOperator a, IterationOptions options) {
    long before = DEVICE.memory().liveBytes();
    assertThatThrownBy(() -> method.run(a, options)).isInstanceOf(failure);
    assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource
  void reportsEachIterationAndReadsLittle(Method method) {
    List<Integer> counts = new ArrayList<>();
    List<Double> residuals = new ArrayList<>();
    IterationOptions options =
        DEFAULT
            .withTolerance(1e-11)
            .withProgress(
                (iteration, residual) -> {
                  counts.add(iteration);
                  residuals.add(residual);
                });
    Trace trace = DEVICE.trace(() -> method.run(operator, options));
    assertThat(counts).isEqualTo(IntStream.rangeClosed(1, counts.size()).boxed().toList());
    assertThat(residuals.getFirst()).isGreaterThan(1e-3);
    assertThat(residuals.getLast()).isLessThanOrEqualTo(1e-11);
    assertThat(trace.hostReads()).isLessThanOrEqualTo(counts.size() + 3);
  }

  @ParameterizedTest
  @EnumSource
  void memoryStaysFlatThoughTheOperatorClosesNothing(Method method) {
    LinearOperator wasteful = custom(x -> matmul(matmul(matrix, matrix), x));
    List<Long> live = new ArrayList<>();
    long before = DEVICE.memory().liveBytes();
    method.run(
        wasteful,
        DEFAULT.withTolerance(1e-5).withProgress((_, _) -> live.add(DEVICE.memory().liveBytes())));
    assertThat(live).hasSizeGreaterThan(30).allMatch(bytes -> bytes <= live.getFirst());
    assertThat(live.getFirst() - before).isLessThanOrEqualTo(24 * 8 * SIZE);
    assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource
  void operatorMayReuseItsArgumentOrABuffer(Method method) {
    double[] expected = method.run(operator, DEFAULT);
    DeviceVector buffer = DEVICE.zeroVector(F64, SIZE);
    assertThat(method.run(custom(x -> matmulInto(matrix, x, x)), DEFAULT)).isEqualTo(expected);
    assertThat(method.run(custom(x -> matmulInto(matrix, x, buffer)), DEFAULT)).isEqualTo(expected);
    assertThat(buffer.isClosed()).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void usersCodeRunsOutsideTheLock(Method method) {
    Runnable useDeviceOnAnotherThread =
        () ->
            CompletableFuture.runAsync(DEVICE::synchronize).orTimeout(30, TimeUnit.SECONDS).join();
    LinearOperator waiting =
        custom(
            x -> {
              useDeviceOnAnotherThread.run();
              return matmul(matrix, x);
            });
    assertThat(method.run(waiting, DEFAULT.withProgress((_, _) -> useDeviceOnAnotherThread.run())))
        .isEqualTo(method.run(operator, DEFAULT));
  }

  @ParameterizedTest
  @EnumSource
  void stopsAtTheCap(Method method) {
    List<Integer> counts = new ArrayList<>();
    IterationOptions options = DEFAULT.withMaxIterations(3).withProgress((n, _) -> counts.add(n));
    assertFailsCleanly(NotConvergedException.class, method, operator, options);
    assertThat(counts).containsExactly(1, 2, 3);
  }

  @ParameterizedTest
  @EnumSource
  void stopsOnInterruptionOrTheListenersException(Method method) {
    IterationOptions interrupting =
        DEFAULT.withProgress((_, _) -> Thread.currentThread().interrupt());
    try {
      assertFailsCleanly(OperationInterruptedException.class, method, operator, interrupting);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    IterationOptions throwing =
        DEFAULT.withProgress(
            (_, _) -> {
              throw new IllegalStateException("enough");
            });
    assertFailsCleanly(IllegalStateException.class, method, operator, throwing);
  }

  @ParameterizedTest
  @EnumSource
  void refusesBadResultsOfTheOperator(Method method) {
    for (double bad : List.of(Double.NaN, Double.POSITIVE_INFINITY)) {
      LinearOperator a = custom(_ -> DEVICE.fullVector(F64, SIZE, bad));
      assertFailsCleanly(NonFiniteException.class, method, a, DEFAULT);
    }
    assertFailsCleanly(
        ShapeException.class, method, custom(_ -> DEVICE.zeroVector(F64, 3)), DEFAULT);
    assertFailsCleanly(
        InvalidArgumentException.class, method, custom(_ -> DEVICE.zeroVector(C64, SIZE)), DEFAULT);
    assertFailsCleanly(InvalidArgumentException.class, method, custom(_ -> null), DEFAULT);
    try (Device other = Device.open("jvm")) {
      assertFailsCleanly(
          DeviceMismatchException.class, method, custom(_ -> other.zeroVector(F64, SIZE)), DEFAULT);
    }
  }
}
