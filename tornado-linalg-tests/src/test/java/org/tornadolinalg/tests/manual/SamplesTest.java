package org.tornadolinalg.tests.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles every Java block of the manual, and holds those that can run to what they promise. */
class SamplesTest {
  private static final Path ROOT = Path.of(System.getProperty("tornadolinalg.root"));

  @TempDir private Path output;

  @Tag("once")
  @TestFactory
  Stream<DynamicTest> samplesCompileAndRun() throws IOException {
    List<Sample> samples = Sample.allUnder(ROOT);
    assertThat(samples).anyMatch(sample -> !sample.promisedOutput().isEmpty());
    return samples.stream()
        .filter(sample -> !sample.needsTornadoClasses() && !sample.needsSpark())
        .map(sample -> dynamicTest(sample.toString(), () -> compileAndRun(sample)));
  }

  @Tag("tornado")
  @TestFactory
  Stream<DynamicTest> samplesOfTornadoVmCompile() throws Exception {
    Class<?> taskGraph = Class.forName("uk.ac.manchester.tornado.api.TaskGraph");
    Path api = Path.of(taskGraph.getProtectionDomain().getCodeSource().getLocation().toURI());
    return Sample.allUnder(ROOT).stream()
        .filter(Sample::needsTornadoClasses)
        .map(sample -> dynamicTest(sample.toString(), () -> compile(sample, List.of(api))));
  }

  private void compileAndRun(Sample sample) throws Exception {
    Path classes = compile(sample, List.of());
    if (sample.isRunnable()) {
      List<String> printed = run(sample, classes);
      if (!sample.promisedOutput().isEmpty()) {
        assertThat(printed).as("output of %s", sample).containsSubsequence(sample.promisedOutput());
      }
    }
  }

  /** Returns the folder of the page's classes, in which a sample finds those before it. */
  private Path compile(Sample sample, List<Path> jars) throws IOException {
    Path classes = Files.createDirectories(output.resolve(sample.page()));
    Path file = Files.writeString(output.resolve(sample.simpleName() + ".java"), sample.source());
    List<String> classPath = new ArrayList<>();
    classPath.add(classes.toString());
    classPath.add(System.getProperty("java.class.path"));
    jars.forEach(jar -> classPath.add(jar.toString()));
    String[] arguments = {
      "-proc:none",
      "-cp",
      String.join(File.pathSeparator, classPath),
      "-d",
      classes.toString(),
      file.toString()
    };
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
    assertThat(status).as("javac on %s%n%s", sample, messages.toString(UTF_8)).isZero();
    return classes;
  }

  /** Returns the lines that it prints. */
  private static List<String> run(Sample sample, Path classes) throws Exception {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    URL[] path = {classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, SamplesTest.class.getClassLoader())) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      callMain(loader.loadClass(sample.className()));
    } finally {
      System.setOut(console);
    }
    return printed.toString(UTF_8).lines().toList();
  }

  /** Like the launcher, it takes a main method that is not static or has no parameter. */
  private static void callMain(Class<?> type) throws ReflectiveOperationException {
    Method main =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.getName().equals("main"))
            .findFirst()
            .orElseThrow();
    main.setAccessible(true);
    Object receiver = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      receiver = constructor.newInstance();
    }
    main.invoke(
        receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
  }
}
