package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;

/**
 * What the host knows of a {@link Reducer}. It selects a kernel, so it is immutable and has {@code
 * equals}.
 */
interface ReducerChoice {
  List<DType> stateTypes();

  default DType resultType() {
    return stateTypes().getFirst();
  }

  /** Returns whether many zeros may give another state than one zero does. */
  default boolean countsZeros() {
    return false;
  }

  /** Returns the reducer that a kernel builds with, having taken its last options and scalars. */
  Reducer open(Builder k);
}
