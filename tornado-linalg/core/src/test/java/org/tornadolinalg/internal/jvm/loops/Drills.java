package org.tornadolinalg.internal.jvm.loops;

import java.util.ArrayList;
import java.util.List;

/** Lets tests of other packages run the vector loops. */
public final class Drills {
  private Drills() {}

  /** Calls each loop often enough for HotSpot's first compiler to take it. */
  public static void untilProfiled(Precision precision) {
    List<Loop<?>> loops = new ArrayList<>(precision.vectorLoops());
    loops.addAll(List.of(precision.lockstep().solve));
    loops.addAll(List.of(precision.lockstep().eigh));
    for (Loop<?> loop : loops) {
      loop.drillVectorForm(new Drill(precision));
    }
  }
}
