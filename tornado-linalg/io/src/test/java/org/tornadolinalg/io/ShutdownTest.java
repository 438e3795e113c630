package org.tornadolinalg.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tornadolinalg.DType.F64;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.HostArray;

/** Writes that meet the end of their JVM. */
class ShutdownTest extends FileFixture {
  private static final int SAVERS = 16;

  @Test
  void hooksSaveTheirFilesAndAnAbandonedWriteLeavesNothing()
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Application.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(folder.toFile().list())
        .as(output)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, SAVERS).mapToObj(n -> n + ".npy").toList());
  }

  /** Exits in the middle of one write, and starts others from its hooks. */
  static final class Application {
    private Application() {}

    public static void main(String[] args) {
      HostArray state = HostArray.zeros(F64, 100, 100);
      for (int n = 0; n < SAVERS; n++) {
        Path file = Path.of(args[0], n + ".npy");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> ArrayFiles.write(file, state)));
      }
      ArrayFiles.write(Path.of(args[0], "0.npy"), state);
      AtomicFile.write(Path.of(args[0], "abandoned.npy"), _ -> System.exit(0));
    }
  }
}
