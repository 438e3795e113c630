package org.tornadolinalg.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles Tour.java, the public API as a user's program, and runs it on the suite's device. */
class TourTest {
  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path source = folder.resolve("Tour.java");
    try (InputStream in = TourTest.class.getResourceAsStream("/conformance/Tour.java")) {
      Files.copy(in, source);
    }
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                log,
                log,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());
    assertThat(status).as(log.toString(StandardCharsets.UTF_8)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"diagonal", "kron", "pinv", "fusion", "warmup"})
  void holds(String part) throws Exception {
    PrintStream stdout = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, TourTest.class.getClassLoader())) {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      loader
          .loadClass("Tour")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {part});
    } finally {
      System.setOut(stdout);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8)).contains(part + " holds on ");
  }
}
