package org.tornadolinalg.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fresh JVMs with this one's flags, which print their measurements. */
final class Processes {
  /** Starts the line of numbers. */
  static final String MARK = "milliseconds ";

  private Processes() {}

  static ProcessBuilder of(Class<?> main, List<String> flags, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(arguments);
    return new ProcessBuilder(command).redirectErrorStream(true);
  }

  /** Runs a process to its end, and returns its first line of numbers. */
  static double[] measure(ProcessBuilder builder, String what)
      throws IOException, InterruptedException {
    System.err.println("fresh process: " + what);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    List<String> lines = output.lines().filter(line -> line.startsWith(MARK)).toList();
    if (process.waitFor() != 0 || lines.isEmpty()) {
      throw new IOException(what + " failed:\n" + output);
    }
    return Arrays.stream(lines.getFirst().split(" ", -1))
        .skip(1)
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Returns the median of each number over several runs, since a single start is noisy. */
  static double[] medians(List<double[]> runs) {
    double[] medians = new double[runs.getFirst().length];
    Arrays.setAll(
        medians, k -> runs.stream().mapToDouble(run -> run[k]).sorted().toArray()[runs.size() / 2]);
    return medians;
  }
}
