package org.tornadolinalg.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.cli.Main;

/** The command in a JVM with no flag and no device named, which the suite's own never is. */
@Tag("once")
class ProcessTest {
  @TempDir Path folder;

  private Outcome run(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    Path errors = folder.resolve("errors");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of("TORNADO_LINALG_DEVICE", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(errors));
  }

  @Test
  void choosesTheJvmAndKeepsItsHintsOutOfTheAnswer() throws Exception {
    String a = Files.writeString(folder.resolve("a.csv"), "1,2\n3,4\n").toString();
    assertThat(run("run", "matmul", a, a).succeeded().lines())
        .containsExactly(" 7.0  10.0", "15.0  22.0");
  }

  @Test
  void exitsWithTwoAndOneLine() throws Exception {
    run("run", "determinant", "random:f64:2x2").refusedWith("determinant");
  }
}
