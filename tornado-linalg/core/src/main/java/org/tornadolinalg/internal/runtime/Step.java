package org.tornadolinalg.internal.runtime;

import java.util.List;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.Invocation;

/** A launch, ready to run now or later. */
sealed interface Step {
  Invocation invocation();

  /** Returns what a trace shows of it. */
  Tally.Step describe();

  /** A launch of one kernel. */
  record OfKernel(Invocation invocation, Signature signature, Program program) implements Step {
    @Override
    public Tally.Step describe() {
      long items = Math.max(1, program.groupSize()) * units(invocation);
      List<String> operands = signature.operands().stream().map(Object::toString).toList();
      return new Tally.Step(
          signature.kernel().name(), operands, items, 0, invocation.kernel()::source);
    }
  }

  /** Several element kernels in one launch. A trace shows their names as its operands. */
  record Fused(Invocation invocation, List<String> kernels) implements Step {
    static final String NAME = "fused";

    @Override
    public Tally.Step describe() {
      return new Tally.Step(NAME, kernels, units(invocation), 0, invocation.kernel()::source);
    }
  }

  private static long units(Invocation invocation) {
    long units = 1;
    for (int extent : invocation.extents()) {
      units *= extent;
    }
    return units;
  }

  /** A launch of a device's own routine, whose work items are the entries that it works on. */
  record OfRoutine(Invocation invocation, String name, List<Strided> operands) implements Step {
    @Override
    public Tally.Step describe() {
      List<String> forms = operands.stream().map(operand -> operand.form().toString()).toList();
      return new Tally.Step(name, forms, units(invocation), 0, invocation.kernel()::source);
    }
  }
}
