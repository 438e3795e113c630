package org.tornadolinalg.cli;

import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand, with the streams that it writes to. */
abstract class Subcommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  /** Does the work, and returns the exit status. */
  abstract int run(PrintWriter out, PrintWriter err);

  @Override
  public final Integer call() {
    CommandLine command = Objects.requireNonNull(spec).commandLine();
    return run(command.getOut(), command.getErr());
  }
}
