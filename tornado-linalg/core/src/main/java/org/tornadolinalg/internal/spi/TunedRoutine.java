package org.tornadolinalg.internal.spi;

/**
 * A device's own code for one {@link Routine} and type. It is launched as a kernel is, with the
 * arguments that {@link RoutineCall} reads.
 */
public interface TunedRoutine extends CompiledKernel {
  /** Returns whether it takes this call. If not, the portable kernels do the work. */
  default boolean accepts(RoutineCall call) {
    return true;
  }

  /** Returns its name in a trace. */
  default String launchName(Routine routine) {
    return routine.launchName();
  }

  /** Returns the memory, with any contents, that this call needs beside its operands. */
  default long scratchBytes(RoutineCall call) {
    return 0;
  }
}
