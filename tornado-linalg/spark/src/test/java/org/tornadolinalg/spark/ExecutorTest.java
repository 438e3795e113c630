package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.conditioned;
import static org.tornadolinalg.spark.Matrices.normal;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.Trace;

/** Devices, memory and failures. The executor is this JVM, so its tasks can share counters. */
class ExecutorTest extends OnSpark {
  private static final AtomicInteger EVENTS = new AtomicInteger();

  private <T> List<T> inTasks(Function<Device, T> question) {
    Settings settings = Settings.of(spark);
    return spark
        .range(0, 4, 1, 4)
        .javaRDD()
        .map(_ -> question.call(ExecutorDevice.forTask(settings).turn(shared -> shared)))
        .collect();
  }

  @Test
  void aRetriedTaskChangesNoBit() {
    SimpleMatrix b = normal(3000, 1, 2);
    JavaRDD<Row> rows = rows(conditioned(3000, 5, 1e6, 1), b, 1000, 1200);
    spark.conf().set(Settings.MEMORY, "128k");
    double late = b.get(900);
    EVENTS.set(0);
    JavaRDD<Row> failing =
        rows.map(
            row -> {
              if (row.getDouble(1) == late && TaskContext.get().attemptNumber() == 0) {
                EVENTS.incrementAndGet();
                throw new IllegalStateException("the first try fails after some blocks");
              }
              return row;
            });
    TallMatrix calm = TallMatrix.of(spark.createDataFrame(rows, X_AND_Y), "x");
    TallMatrix retried = TallMatrix.of(spark.createDataFrame(failing, X_AND_Y), "x");
    assertThat(retried.lstsq(device, "y").toDoubleArray())
        .containsExactly(calm.lstsq(device, "y").toDoubleArray());
    assertThat(retried.gram(device).toFlatDoubleArray())
        .containsExactly(calm.gram(device).toFlatDoubleArray());
    assertThat(EVENTS).as("failures: two passes for the fit, and one").hasValue(3);
  }

  @Test
  void rowsThatChangeBetweenPassesAreNotRefinedAgainst() {
    SimpleMatrix a = conditioned(300, 4, 1e6, 3);
    SimpleMatrix b = normal(300, 1, 4);
    JavaRDD<Row> changing =
        rows(a, b)
            .map(row -> EVENTS.incrementAndGet() <= 300 ? row : RowFactory.create(row.get(0), 1.0));
    TallMatrix tall = TallMatrix.of(spark.createDataFrame(changing, X_AND_Y), "x");
    EVENTS.set(0);
    assertClose(tall.lstsq(device, "y"), a.solve(b), 1e-8);
    assertThat(EVENTS).hasValue(600);
  }

  @Test
  void tasksShareOneDeviceWithinALimitFarBelowAPartition() {
    spark.conf().set(Settings.MEMORY, "256k");
    Dataset<Row> rows =
        spark
            .range(0, 120_000, 1, 3)
            .selectExpr("sin(id) AS a", "cos(id) AS b", "id / 1e5 AS c", "array(1, id % 7) AS d")
            .selectExpr("*", "a + 2 * b + 3 * c + 4 + 5 * d[1] AS y");
    TallMatrix tall = TallMatrix.of(rows, "a", "b", "c", "d");
    assertClose(tall.lstsq(device, "y"), new SimpleMatrix(new double[] {1, 2, 3, 4, 5}), 1e-13);
    assertClose(tall.svd(device).u().gram(device), SimpleMatrix.identity(5), 1e-13);
    assertThat(inTasks(System::identityHashCode).stream().distinct()).hasSize(1);
    assertThat(inTasks(shared -> shared.memory().liveBytes() + shared.memory().pooledBytes()))
        .allMatch(bytes -> bytes > 0 && bytes <= 256 << 10);
    assertThat(inTasks(shared -> shared.memory().liveBytes()))
        .as("not even a triangle is left")
        .allMatch(bytes -> bytes < 5 * 5 * Double.BYTES);
  }

  @Test
  void theDriverIsSentTrianglesAndKeepsOnlyResults() {
    TallMatrix tall = tall(normal(4000, 4, 5), normal(4000, 1, 6), evenCuts(4000, 40));
    tall.svdvals(device).close();
    long before = device.memory().liveBytes();
    Trace trace = device.trace(() -> tall.svdvals(device).close());
    assertThat(trace.bytesToDevice())
        .as("three triangles, and two merged")
        .isEqualTo(5 * 8 * 4 * 4);

    TallMatrix few = tall(normal(50, 4, 5), normal(50, 1, 6), 20);
    few.lstsq(device, "y").close();
    few.r(device).close();
    few.gram(device).close();
    few.cov(device).close();
    few.qr(device).close();
    few.svd(device).close();
    few.pinvTransposed(device);
    try (Pca pca = few.pca(device, 2)) {
      pca.scores(few);
    }
    assertThat(device.memory().liveBytes()).isEqualTo(before);
  }

  @Test
  void badSettingsAreNamed() {
    TallMatrix tall = tall(normal(10, 100, 7));
    spark.conf().set(Settings.MEMORY, "plenty");
    assertThatThrownBy(() -> tall.gram(device))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("spark.tornadolinalg.memory is 'plenty'");
    spark.conf().set(Settings.MEMORY, "1m");
    assertThatThrownBy(() -> tall.gram(device))
        .isInstanceOf(OutOfDeviceMemoryException.class)
        .hasMessageContaining("set it to 3m or more");
    spark.conf().set(Settings.MEMORY, "3m");
    SimpleMatrix a = conditioned(900, 100, 1e6, 8);
    assertClose(tall(a, 450).svdvals(device), Matrices.singularValues(a), 1e-13);
    spark.conf().set(Settings.DEVICE, "abacus");
    assertThatThrownBy(() -> tall.gram(device))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageContaining("unknown device 'abacus'");
  }

  @Test
  void aDeviceWhoseDriverFailedIsOpenedAgain() {
    Worker worker = new ExecutorDevice(Device::open).within(1 << 20);
    Device first = worker.turn(shared -> shared);
    assertThatThrownBy(
            () ->
                worker.turn(
                    _ -> {
                      throw new KernelException("the driver failed");
                    }))
        .hasMessage("the driver failed");
    assertThat(first.isClosed()).isTrue();
    try (Device second = worker.turn(shared -> shared)) {
      assertThat(second.isClosed()).isFalse();
    }
  }

  @Test
  void anAddressPicksItsGpu() {
    List<String> two = List.of("tornado:0:1", "tornado:0:2");
    assertThat(Gpus.pick("1", two)).isEqualTo("tornado:0:2");
    assertThat(Gpus.pick("5", List.of("tornado:0:0"))).isEqualTo("tornado:0:0");
    for (String unknown : List.of("2", "MIG-3f")) {
      assertThatThrownBy(() -> Gpus.pick(unknown, two))
          .isInstanceOf(DeviceUnavailableException.class)
          .hasMessageContainingAll("GPU '" + unknown + "'", "tornado:0:2");
    }
    assertThatThrownBy(() -> Gpus.pick("0", List.of())).hasMessageContaining("finds no GPU");
  }
}
