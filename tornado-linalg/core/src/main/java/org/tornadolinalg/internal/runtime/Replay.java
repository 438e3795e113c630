package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Invocation;
import org.tornadolinalg.internal.spi.Sequence;

/**
 * A tape as the device's task graph. The steps that copy the inputs in and the results out are
 * tasks of the same graph, bound to other arrays on each run.
 */
public final class Replay {
  private final Engine engine;
  private final Tape body;
  private final List<CompiledKernel> fusedKernels = new ArrayList<>();
  private final List<Step> bodySteps;
  private final Sequence sequence;

  /** Compiles the graph; the two outer tapes are examples of those that {@link #run} is given. */
  public Replay(Engine engine, Tape before, Tape body, Tape after) {
    this.engine = engine;
    this.body = body;
    try {
      bodySteps = Fusion.of(body.steps(), this::compile);
      sequence = engine.sequence(invocations(before, after));
    } catch (RuntimeException e) {
      fusedKernels.forEach(CompiledKernel::release);
      throw e;
    }
  }

  private CompiledKernel compile(Program fused) {
    fusedKernels.add(engine.compile(fused));
    return fusedKernels.getLast();
  }

  /** Refuses to nest: an inner recording's memory could be freed under the outer one. */
  public static void requireOutsideRecording(Engine engine) {
    if (!engine.isReadable()) {
      throw new NotRecordableException(
          "a recording cannot be made or replayed inside another; call its function instead");
    }
  }

  /** Returns what frees the device's graph. It does not refer to this object. */
  public Runnable releaser() {
    Sequence graph = sequence;
    List<CompiledKernel> kernels = fusedKernels;
    return () -> {
      graph.release();
      kernels.forEach(CompiledKernel::release);
    };
  }

  public void run(Tape before, Tape after) {
    requireOutsideRecording(engine);
    if (body.borrowed().stream().anyMatch(Storage::isFreed)) {
      throw new ClosedException(
          "replay: an array that the recorded function uses has been closed; keep it open, or record again");
    }
    List<Step> steps = new ArrayList<>(before.steps());
    steps.addAll(bodySteps);
    steps.addAll(after.steps());
    sequence.run(invocations(before, after));
    if (engine.tracing().isOn()) {
      List<Tally.Step> shown =
          IntStream.range(0, steps.size())
              .mapToObj(s -> steps.get(s).describe(sequence.taskGraphOf(s)))
              .toList();
      engine.tracing().count(tally -> tally.ran(shown));
    }
  }

  private List<Invocation> invocations(Tape before, Tape after) {
    List<Invocation> all = new ArrayList<>();
    before.steps().forEach(step -> all.add(rebound(step.invocation())));
    bodySteps.forEach(step -> all.add(step.invocation()));
    after.steps().forEach(step -> all.add(rebound(step.invocation())));
    return all;
  }

  private static Invocation rebound(Invocation launch) {
    return new Invocation(
        launch.kernel(), launch.buffers(), launch.arguments(), launch.extents(), true);
  }
}
