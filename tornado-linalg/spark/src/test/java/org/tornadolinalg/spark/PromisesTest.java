package org.tornadolinalg.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tornadolinalg.tests.design.ApiListing;
import org.tornadolinalg.tests.design.Signatures;

/** What api/ and the manual say. */
class PromisesTest extends OnSpark {
  @Test
  void theApiIsAsListed() throws IOException {
    ApiListing.check("spark", Signatures.of("org.tornadolinalg.spark"));
  }

  /** The program finds this class's session, and so stays on loopback. */
  @Test
  void theManualsProgramPrintsWhatItSays(@TempDir Path folder) throws Exception {
    Path page = Path.of(System.getProperty("tornadolinalg.root"), "docs", "spark.md");
    List<String> programs = groups("(?ms)^```java\\R(.*?)^```", Files.readString(page));
    assertThat(programs).hasSize(1);
    Path source = Files.writeString(folder.resolve("Fit.java"), programs.getFirst());
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();

    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      loader
          .loadClass("Fit")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      System.setOut(console);
    }
    assertThat(printed.toString(UTF_8).lines())
        .isNotEmpty()
        .isEqualTo(groups("// prints (.+)", programs.getFirst()));
  }

  private static List<String> groups(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
