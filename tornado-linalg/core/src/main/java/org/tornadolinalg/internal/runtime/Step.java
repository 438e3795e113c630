package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Invocation;

/** A launch or a host routine, ready to run now or later. */
sealed interface Step {
  Invocation invocation();

  /** Returns what a trace shows of it. */
  Tally.Step describe(int taskGraph);

  /** A launch whose extents count units of so many items. */
  record OfKernel(Invocation invocation, Signature signature, int itemsPerUnit) implements Step {
    @Override
    public Tally.Step describe(int taskGraph) {
      long items = itemsPerUnit;
      for (int extent : invocation.extents()) {
        items *= extent;
      }
      List<String> operands = signature.operands().stream().map(Object::toString).toList();
      return new Tally.Step(
          signature.kernel().name(), operands, items, taskGraph, invocation.kernel()::source);
    }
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
