package org.tornadolinalg.internal.jvm.simd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.loops.Drills;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.Precision.Registers;
import org.tornadolinalg.internal.jvm.loops.VectorApi;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Routine;

/** What only a JVM of its own can show: no flag, other vector widths, and the warm-up. */
class FreshJvmTest {
  private static final String VECTOR = "--add-modules=jdk.incubator.vector";
  private static final String ANY_PROCESSOR = "-XX:+IgnoreUnrecognizedVMOptions";

  @Test
  void givesTheSameBitsWithNoFlagAndAtAnyWidth() throws Exception {
    List<String> plain = run();
    assertThat(plain)
        .contains(
            "status not in use, since its module is not loaded; add the JVM flag --add-modules jdk.incubator.vector");
    // The width and the tile of NEON.
    List<String> narrow = run(VECTOR, "-XX:MaxVectorSize=16", "-Dos.arch=aarch64");
    assertThat(value(narrow, "status"))
        .isEqualTo("ready, with 128-bit vectors, but no loop is compiled yet");
    for (String key : List.of("cold", "warm", "128x32", "256x16", "512x32")) {
      assertThat(value(narrow, key)).as(key).isEqualTo(value(plain, "cold"));
    }
    assertThat(value(narrow, "threads")).isEqualTo("0");
    assertThat(value(narrow, "later"))
        .matches("in use, with 128-bit vectors, in (\\d+) of \\1 F64 loops");
  }

  @Test
  void reachesVectorsByUseAloneOnOneCoreWithTheSameBitsThroughout() throws Exception {
    assertThat(value(run(VECTOR, "-XX:ActiveProcessorCount=1", "-Dmode=use"), "distinct"))
        .isEqualTo("1");
  }

  @Test
  void plainAndVectorAgreeWithoutFusedMultiplyAdd() throws Exception {
    List<String> lines = run(VECTOR, ANY_PROCESSOR, "-XX:-UseFMA", "-Dmode=cold");
    assertThat(value(lines, "status")).contains("no fused multiply-add");
    assertThat(value(lines, "256x16")).isEqualTo(value(lines, "cold"));
  }

  @Test
  void keepsToPlainLoopsWithoutAnOptimisingCompiler() throws Exception {
    List<String> lines = run(VECTOR, "-XX:TieredStopAtLevel=1");
    assertThat(value(lines, "status")).contains("optimising compiler is off");
    assertThat(value(lines, "later")).isEqualTo(value(lines, "status"));
  }

  /** A method that this compiler gives up on can stay for ever in code with no profile. */
  @Test
  void theProfilingCompilerTakesEveryLoopInEveryShape() throws Exception {
    List<String> loops =
        run(VECTOR, "-Xbatch", "-XX:TieredStopAtLevel=3", "-XX:+PrintCompilation", "-Dmode=drill")
            .stream()
            .filter(line -> line.matches(".*loops\\.\\w+s\\d+/.*::run .*"))
            .toList();
    assertThat(loops).hasSizeGreaterThan(100).noneMatch(line -> line.contains("SKIPPED"));
  }

  private static String value(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key + " "))
        .findFirst()
        .orElseThrow()
        .substring(key.length() + 1);
  }

  private static List<String> run(String... flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    command.addAll(
        List.of(
            "-cp",
            location(Child.class) + File.pathSeparator + location(Workers.class),
            Child.class.getName()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }

  private static Path location(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  /** Prints one fact a line. */
  static final class Child {
    private Child() {}

    static void main() {
      JvmPrimitives primitives = new JvmPrimitives(new Workers(1));
      String mode = System.getProperty("mode", "warm");
      System.out.println("status " + VectorApi.status());
      if (mode.equals("use")) {
        System.out.println("distinct " + multiplyUntilOnVectors(primitives));
        return;
      }
      if (mode.equals("drill")) {
        for (Registers registers : List.of(new Registers(256, 16), new Registers(512, 32))) {
          Drills.untilProfiled(forced(true, registers));
          Drills.untilProfiled(forced(false, registers));
        }
        return;
      }
      System.out.println("cold " + digest(primitives));
      System.out.println(
          "threads "
              + Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> thread.getName().startsWith("tornado-linalg"))
                  .count());
      if (mode.equals("warm")) {
        primitives.warmUp(DType.C128);
      }
      System.out.println("later " + VectorApi.status());
      System.out.println("warm " + digest(primitives));
      for (Registers registers :
          List.of(new Registers(128, 32), new Registers(256, 16), new Registers(512, 32))) {
        JvmPrimitives shaped =
            new JvmPrimitives(new Workers(1), forced(true, registers), forced(false, registers));
        System.out.println(registers.bits() + "x" + registers.count() + " " + digest(shaped));
      }
    }

    private static Precision forced(boolean single, Registers registers) {
      return new Precision(single, registers, (_, _) -> VectorApi.available());
    }

    /** Returns how many different results one product gave, before and after the switch. */
    private static int multiplyUntilOnVectors(JvmPrimitives primitives) {
      Random random = new Random(4);
      Sample a = Sample.random(random, DType.F64, 257, 301, true);
      Sample b = Sample.random(random, DType.F64, 301, 131, true);
      Sample c = Sample.random(random, DType.F64, 257, 131, false);
      Set<Integer> digests = new HashSet<>();
      for (int after = 0; after < 3; after += Precision.DOUBLE.multipliesOnVectors() ? 1 : 0) {
        primitives.gemm(1, a.block(), b.block(), 0, c.block(), false);
        digests.add(Arrays.hashCode(c.bytes()));
      }
      return digests.size();
    }

    private static int digest(JvmPrimitives primitives) {
      Random random = new Random(9);
      int digest = 0;
      for (DType dtype : List.of(DType.F32, DType.F64, DType.C64, DType.C128)) {
        for (int n : new int[] {1, 1, 1, 1, 37, 75}) {
          Sample a = Sample.random(random, dtype, 19, 43, true);
          Sample b = Sample.random(random, dtype, 43, n, true);
          Sample c = Sample.random(random, dtype, 19, n, false);
          Sample sum = Sample.filled(dtype, 1, 1, 0, 0);
          primitives.gemm(0.3, a.block(), b.block(), 0.7, c.block(), false);
          primitives.solveTriangular(
              Sample.filled(dtype, 19, 19, 0.9, 0.2).block(), false, false, c.block());
          Block row = Sample.random(random, dtype, 1, 301, false).block();
          primitives.reduce(Routine.DOT, row, row, sum.block());
          digest = 31 * digest + Arrays.hashCode(c.bytes()) + Arrays.hashCode(sum.bytes());
        }
      }
      return digest;
    }
  }
}
