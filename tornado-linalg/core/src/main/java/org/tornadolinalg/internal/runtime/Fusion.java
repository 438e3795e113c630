package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Concatenation;
import org.tornadolinalg.internal.kernel.tree.Footprint;
import org.tornadolinalg.internal.kernel.tree.Memory;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Stmt;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Invocation;

/**
 * Makes one launch of consecutive element kernels in which no item needs another's work. TornadoVM
 * waits for the device at every task, even inside a graph, so only fewer tasks are much faster.
 */
final class Fusion {
  /** Statements and parameters that stay inside the 8,000 bytes which HotSpot compiles. */
  private static final int LARGEST = 400;

  private record TypedBuffer(Buffer buffer, DType type) {}

  private record Access(Buffer buffer, Footprint footprint) {
    /** Buffers that differ can still overlap: {@link Gathering} cuts one into several. */
    boolean clashesWith(Access other) {
      return buffer.equals(other.buffer)
          ? !footprint.keepsItemsApart(other.footprint)
          : buffer.overlaps(other.buffer);
    }
  }

  private final List<Step.OfKernel> parts = new ArrayList<>();
  private final List<Access> accesses = new ArrayList<>();

  private Fusion() {}

  /** Returns steps that have the same effect, bit for bit. */
  static List<Step> of(List<Step> steps, Function<Program, CompiledKernel> compiler) {
    List<Step> fused = new ArrayList<>();
    for (int next = 0; next < steps.size(); ) {
      Fusion run = new Fusion();
      int end = next;
      while (end < steps.size() && steps.get(end) instanceof Step.OfKernel step && run.take(step)) {
        end++;
      }
      fused.add(end - next < 2 ? steps.get(next) : run.join(compiler));
      next = Math.max(end, next + 1);
    }
    return fused;
  }

  /** Adds a step to the run, and returns true, if it fits. */
  private boolean take(Step.OfKernel step) {
    Invocation launch = step.invocation();
    List<Step.OfKernel> longer = new ArrayList<>(parts);
    longer.add(step);
    int buffers = buffersOf(longer).size();
    if (step.program().isGrouped()
        || !Arrays.equals(launch.extents(), longer.getFirst().invocation().extents())
        || CompiledKernel.separateBuffers(buffers) < buffers
        || longer.stream().mapToInt(part -> size(part.program())).sum() > LARGEST) {
      return false;
    }
    List<Access> added =
        Footprint.of(step.program(), launch.arguments(), launch.extents()).stream()
            .map(footprint -> new Access(launch.buffers()[footprint.memory().index()], footprint))
            .toList();
    if (added.stream().anyMatch(this::clashes)) {
      return false;
    }
    parts.add(step);
    accesses.addAll(added);
    return true;
  }

  private boolean clashes(Access later) {
    return accesses.stream().anyMatch(later::clashesWith);
  }

  private Step join(Function<Program, CompiledKernel> compiler) {
    Map<TypedBuffer, Memory.Global> buffers = buffersOf(parts);
    Concatenation joined = new Concatenation();
    int firstArgument = 0;
    for (Step.OfKernel part : parts) {
      joined.append(
          part.program(), typedBuffers(part).stream().map(buffers::get).toList(), firstArgument);
      firstArgument += part.invocation().arguments().length;
    }
    Invocation launch =
        new Invocation(
            compiler.apply(joined.finish(Step.Fused.NAME, List.copyOf(buffers.values()))),
            buffers.keySet().stream().map(TypedBuffer::buffer).toArray(Buffer[]::new),
            parts.stream().flatMapToLong(p -> LongStream.of(p.invocation().arguments())).toArray(),
            parts.getFirst().invocation().extents());
    return new Step.Fused(launch, parts.stream().map(part -> part.program().name()).toList());
  }

  private static Map<TypedBuffer, Memory.Global> buffersOf(List<Step.OfKernel> steps) {
    Map<TypedBuffer, Memory.Global> buffers = new LinkedHashMap<>();
    for (Step.OfKernel step : steps) {
      for (TypedBuffer buffer : typedBuffers(step)) {
        buffers.putIfAbsent(buffer, new Memory.Global(buffers.size(), buffer.type));
      }
    }
    return buffers;
  }

  private static List<TypedBuffer> typedBuffers(Step.OfKernel step) {
    return step.program().buffers().stream()
        .map(memory -> new TypedBuffer(step.invocation().buffers()[memory.index()], memory.type()))
        .toList();
  }

  private static int size(Program program) {
    return Stmt.flatten(program.body()).size() + program.parameters().size();
  }
}
