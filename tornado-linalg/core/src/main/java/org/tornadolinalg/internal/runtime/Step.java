package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Invocation;

/** A launch or a host routine, ready to run now or later. */
sealed interface Step {
  Invocation invocation();

  /** Returns what a trace shows of it. */
  Tally.Step describe(int taskGraph);

  /** A launch of one kernel. */
  record OfKernel(Invocation invocation, Signature signature, Program program) implements Step {
    @Override
    public Tally.Step describe(int taskGraph) {
      long items = Math.max(1, program.groupSize()) * units(invocation);
      List<String> operands = signature.operands().stream().map(Object::toString).toList();
      return new Tally.Step(
          signature.kernel().name(), operands, items, taskGraph, invocation.kernel()::source);
    }
  }

  /** Several element kernels in one launch. A trace shows their names as its operands. */
  record Fused(Invocation invocation, List<String> kernels) implements Step {
    static final String NAME = "fused";

    @Override
    public Tally.Step describe(int taskGraph) {
      return new Tally.Step(
          NAME, kernels, units(invocation), taskGraph, invocation.kernel()::source);
    }
  }

  private static long units(Invocation invocation) {
    long units = 1;
    for (int extent : invocation.extents()) {
      units *= extent;
    }
    return units;
  }

  /** A host routine, whose work items are the entries of one of its operands. */
  record OfRoutine(String name, Strided measured, Runnable routine)
      implements Step, CompiledKernel {
    private static final Buffer[] NO_BUFFERS = {};
    private static final long[] NO_ARGUMENTS = {};
    private static final int[] NO_EXTENTS = {};

    @Override
    public Invocation invocation() {
      return new Invocation(this, NO_BUFFERS, NO_ARGUMENTS, NO_EXTENTS, false);
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      routine.run();
    }

    @Override
    public String source() {
      return name + " is a Vector API routine of this device\n";
    }

    @Override
    public Tally.Step describe(int taskGraph) {
      String source = source();
      return new Tally.Step(
          name, List.of(measured.form().toString()), measured.size(), taskGraph, () -> source);
    }
  }
}
