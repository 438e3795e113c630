package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.conditioned;
import static org.tornadolinalg.spark.Matrices.normal;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.NonFiniteException;

/** Executors in processes of their own, which send everything through Kryo. */
class ClusterTest extends OnSpark {
  /** No machine has a GPU at this address, and a test's JVM has no TornadoVM. */
  private static final String RESOURCES =
      """
      [{"id": {"componentName": "spark.executor", "resourceName": "gpu"}, "addresses": ["77"]}]
      """;

  private final List<Process> executors = new ArrayList<>();

  @Override
  SparkSession.Builder session() {
    return Sessions.on(LoopbackCluster.MASTER)
        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .config("spark.executor.cores", 1)
        .config("spark.executor.resource.gpu.amount", 1)
        .config("spark.task.resource.gpu.amount", 1);
  }

  private void startExecutor(Path folder) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Djava.io.tmpdir=" + folder, "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add("org.apache.spark.executor.CoarseGrainedExecutorBackend");
    String driver = Sessions.LOOPBACK + ":" + spark.conf().get("spark.driver.port");
    command.addAll(List.of("--driver-url", "spark://CoarseGrainedScheduler@" + driver));
    command.addAll(List.of("--bind-address", Sessions.LOOPBACK, "--hostname", Sessions.LOOPBACK));
    command.addAll(List.of("--app-id", spark.sparkContext().applicationId()));
    command.addAll(List.of("--executor-id", String.valueOf(executors.size()), "--cores", "1"));
    command.addAll(List.of("--resourcesFile", folder.resolve("resources.json").toString()));
    executors.add(
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(executors.size() + ".log").toFile())
            .start());
  }

  @AfterEach
  void endExecutors() {
    executors.forEach(executor -> executor.destroyForcibly().onExit().join());
  }

  @Test
  @Timeout(600)
  void separateExecutorsGiveTheAnswerAndOneMayBeLost(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("resources.json"), RESOURCES);
    startExecutor(folder);
    startExecutor(folder);
    // The driver counts as one.
    while (spark.sparkContext().getExecutorMemoryStatus().size() < 3) {
      for (int e = 0; e < executors.size(); e++) {
        assertThat(executors.get(e).isAlive())
            .as(Files.readString(folder.resolve(e + ".log")))
            .isTrue();
      }
      Thread.sleep(100);
    }
    SimpleMatrix a = conditioned(2000, 6, 1e5, 1);
    SimpleMatrix b = normal(2000, 1, 2);
    TallMatrix tall = tall(a, b, evenCuts(2000, 18));

    assertThatThrownBy(() -> tall.gram(device))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageContainingAll("Spark assigned GPU '77'", "spark.tornadolinalg.device to jvm");
    spark.conf().set(Settings.DEVICE, "jvm");

    double[] x = tall.lstsq(device, "y").toDoubleArray();
    assertClose(new SimpleMatrix(x), a.solve(b), 1e-9);
    assertClose(collect(tall.pinvTransposed(device)), a.pseudoInverse().transpose(), 1e-9);
    SimpleMatrix spoilt = a.copy();
    spoilt.set(1500, 3, Double.NaN);
    assertThatThrownBy(() -> tall(spoilt, 1000).svdvals(device))
        .isInstanceOf(NonFiniteException.class)
        .hasMessageContaining("entry 3 of column 'x' is NaN in row 500 of partition 1");

    executors.getFirst().destroyForcibly().waitFor();
    assertThat(tall.lstsq(device, "y").toDoubleArray()).containsExactly(x);
  }
}
