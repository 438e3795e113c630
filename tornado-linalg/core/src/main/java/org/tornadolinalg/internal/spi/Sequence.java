package org.tornadolinalg.internal.spi;

import java.util.List;

/** Launches that a device has prepared to run as a whole. */
public interface Sequence {
  /** Runs the launches that it was made of, of which the rebound ones may have changed. */
  void run(List<Invocation> current);

  /** Returns the number, from 0, of the task graph that holds a launch. */
  default int taskGraphOf(int launch) {
    return 0;
  }

  /** Says that it will not be run again. */
  default void release() {}
}
