package org.tornadolinalg.tests.interop;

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


import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** What only a new JVM can show: the kernel cache on disk, and TornadoVM started by someone else. */
@Tag("tornado")
class FreshProcessTest {
  private static final String ANSWER = "answer [1.0, 2.0, 2.0, 4.0]";

  /** TornadoVM's log of its instructions names a task that it compiled from bytecode so. */
  private static final String COMPILED = "task linalg";

  @TempDir Path cache;

  /** The new JVM's program. */
  static final class Job {
    private Job() {}

    public static void main(String[] arguments) {
      if (arguments.length > 0) {
        TornadoRuntimeProvider.getTornadoRuntime().getDefaultDevice();
      }
      try (Device device = Device.open("tornado")) {
        DeviceVector x = device.vector(new double[] {1, 2});
        System.out.println("answer " + Arrays.toString(kron(x, x).toDoubleArray()));
      }
    }
  }

  @Test
  void aFilledCacheSparesTheCompilerAndADamagedOneCostsOnlyTime() throws Exception {
    assertThat(run("-Dtornadolinalg.cache.fill=true")).contains(ANSWER, COMPILED);
    Path folder = cache.resolve("kernels");
    List<Path> entries;
    try (Stream<Path> files = Files.list(folder)) {
      entries = files.sorted().toList();
    }
    assertThat(entries).hasSize(4).allMatch(file -> file.toString().endsWith(".cl"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder))).isEqualTo("rwx------");
    assertThat(run()).contains(ANSWER).doesNotContain(COMPILED);

    Files.write(entries.get(0), new byte[] {-1, -2, 0});
    Files.writeString(entries.get(1), Files.readString(entries.get(1)).replace(" * ", " + "));
    Files.copy(entries.get(3), entries.get(2), StandardCopyOption.REPLACE_EXISTING);
    Files.writeString(entries.get(3), "");
    assertThat(run()).contains(ANSWER, COMPILED);
  }

  @Test
  void aCacheThatCannotBeWrittenCostsOnlyTime() throws Exception {
    Files.writeString(cache.resolve("kernels"), "a file, not a folder");
    assertThat(run("-Dtornadolinalg.cache.fill=true")).contains(ANSWER);
  }

  @Test
  void anApplicationThatStartedTornadoVmFirstIsToldTheFlags() throws Exception {
    assertThat(run(List.of(), "started"))
        .doesNotContain(ANSWER)
        .contains("DeviceUnavailableException", "-Dtornado.recover.bailout=False -Dtornado.enable.nativeFunctions=False -Dtornado.enable.fma=False -Dtornado.enable.mathOptimizations=False");
  }

  private String run(String... flags) throws IOException, InterruptedException {
    return run(List.of(flags));
  }

  private String run(List<String> flags, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(flags);
    command.addAll(List.of("-Dtornado.print.bytecodes=True", "-cp", System.getProperty("java.class.path"), Job.class.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("TORNADO_LINALG_CACHE", cache.toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return output;
  }
}
