package org.tornadolinalg.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Trace;
import org.tornadolinalg.cli.catalogue.Call;
import org.tornadolinalg.cli.catalogue.Operation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Show an operation's task graphs, work items, transfers and kernel source.",
    customSynopsis = "linalg explain OP OPERAND... [--recorded] [--no-source] [OPTION...]",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  linalg explain convert diagonal:random:f32:4096 --to f64",
      "  linalg explain kron adjoint:random:c128:5x3 random:f32:2x7 --device tornado",
      "  linalg explain sort random:f64:100000 --recorded --no-source",
      "  linalg explain pinv a.mtx --no-source"
    })
final class ExplainCommand extends Subcommand {
  @Option(names = "--no-source", description = "Leave out the kernels' source.")
  boolean noSource;

  @Option(
      names = "--recorded",
      description =
          "Record the operation, and show a replay, in which element-wise steps are fused.")
  boolean recorded;

  @Mixin DeviceOption deviceOption = new DeviceOption();
  @Mixin Job job = new Job();

  @Override
  int run(PrintWriter out, PrintWriter err) {
    Operation operation = job.operation();
    try (Device device = deviceOption.open()) {
      List<Call> calls = new ArrayList<>();
      List<DeviceArray> results = new ArrayList<>();
      Trace upload;
      Trace work;
      try (Progress progress = new Progress(err, operation.name(), 2)) {
        Function<Device, Call> source = job.read(progress);
        upload = device.trace(() -> calls.add(source.apply(device)));
        progress.begin("on " + device.name());
        Supplier<DeviceArray> run = recorded ? replayOf(calls.getFirst()) : calls.getFirst()::run;
        work = device.trace(() -> results.add(run.get()));
        device.synchronize();
      }
      String operands =
          calls.getFirst().operands().stream()
              .map(Text::describe)
              .collect(Collectors.joining(" and "));
      out.println(
          operation.name() + " of " + operands + " gives " + Text.describe(results.getFirst()));
      out.println("on " + device.info() + System.lineSeparator());
      printTotals(out, upload, work);
      printGraphs(out, work);
      if (!noSource) {
        printSources(out, work);
      }
    }
    return Main.SUCCESS;
  }

  private Supplier<DeviceArray> replayOf(Call call) {
    Recording<List<DeviceArray>> recording =
        Recording.ofList(call.operands(), standIns -> List.of(job.call(standIns).run()));
    return () -> recording.replay(call.operands().toArray(DeviceArray[]::new)).getFirst();
  }

  private static void printTotals(PrintWriter out, Trace upload, Trace work) {
    Text.printTable(
        out,
        List.of(
            List.of(
                "work",
                Text.format(
                    "%s in %s, %s, %s",
                    Text.count(work.launches().size(), "launch"),
                    Text.count(work.taskGraphs(), "task graph"),
                    Text.count(work.workItems(), "work item"),
                    Text.count(work.compilations(), "compilation"))),
            List.of(
                "operands",
                Text.count(upload.bytesToDevice(), "byte") + " to the device beforehand"),
            List.of(
                "transfers",
                Text.format(
                    "%s to the device, %s to the host in %s; the result stays on the device",
                    Text.count(work.bytesToDevice(), "byte"),
                    Text.count(work.bytesToHost(), "byte"),
                    Text.count(work.hostReads(), "read"))),
            List.of(
                "memory",
                Text.format(
                    "%s allocated, at most %,d at once",
                    Text.count(work.allocatedBytes(), "byte"), work.peakBytes()))));
  }

  /** Lists each graph's kernels in the order of their first launch, since a loop repeats them. */
  private static void printGraphs(PrintWriter out, Trace work) {
    Map<Integer, Map<String, List<Trace.Launch>>> graphs =
        work.launches().stream()
            .collect(
                Collectors.groupingBy(
                    Trace.Launch::taskGraph,
                    LinkedHashMap::new,
                    Collectors.groupingBy(
                        ExplainCommand::signature, LinkedHashMap::new, Collectors.toList())));
    graphs.forEach(
        (graph, kernels) -> {
          out.println(System.lineSeparator() + "task graph " + (graph + 1));
          kernels.forEach(
              (signature, launches) ->
                  out.println(
                      Text.format(
                          "  %s: %s, %s",
                          signature,
                          Text.count(launches.size(), "launch"),
                          Text.count(
                              launches.stream().mapToLong(Trace.Launch::workItems).sum(),
                              "work item"))));
        });
  }

  private static void printSources(PrintWriter out, Trace work) {
    Set<String> printed = new HashSet<>();
    for (Trace.Launch launch : work.launches()) {
      if (printed.add(launch.source())) {
        out.println(System.lineSeparator() + "--- " + signature(launch));
        out.println(launch.source().stripTrailing());
      }
    }
  }

  private static String signature(Trace.Launch launch) {
    return launch.kernel() + "(" + String.join(", ", launch.operands()) + ")";
  }
}
