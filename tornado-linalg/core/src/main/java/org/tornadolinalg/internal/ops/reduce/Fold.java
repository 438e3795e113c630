package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import java.util.function.Consumer;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * A reducer with the numbers of one call, which are no part of a kernel's signature.
 *
 * @param arguments gives a launch what {@link ReducerChoice#open} takes
 */
record Fold(ReducerChoice reducer, Consumer<Launch> arguments) {
  Fold(Reducer reducer) {
    this(reducer, _ -> {});
  }

  /** Allocates one matrix for each value of the state. */
  List<Strided> allocateStates(Engine engine, int rows, int cols) {
    return reducer.stateTypes().stream().map(type -> engine.matrix(type, rows, cols)).toList();
  }
}
