package org.tornadolinalg.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.InvalidArgumentException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Only the help: the launcher script runs the program, since it needs a JVM of its own. */
@Command(
    name = "java",
    description = "Run a Java source file with the library and the JVM flags.",
    customSynopsis = "linalg java FILE.java [ARG...]",
    footer = {
      "%nCLASSPATH is added to the class path, and JAVA_OPTS to the flags.",
      "%nExamples:",
      "  linalg java Regression.java data.csv",
      "  TORNADO_LINALG_DEVICE=tornado linalg java Regression.java data.csv"
    })
final class JavaCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE.java [ARG...]",
      hideParamSyntax = true,
      description = "The program and its arguments.")
  List<String> program = new ArrayList<>();

  @Override
  int run(PrintWriter out, PrintWriter err) {
    throw new InvalidArgumentException(
        "java is handled by the linalg script, which starts a JVM for the program; run 'linalg java FILE.java'");
  }
}
