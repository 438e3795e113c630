package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Scratch data and ever-changing sizes, with which a loop is run until it is compiled. */
final class Drill {
  /** The numbers that each of the arrays and segments holds. */
  static final int ROOM = 1 << 13;

  /** Few, since uncompiled vector code is slow, and sends the JDK's own methods to the compiler. */
  private static final int[] TRIPS = {1, 2, 3, 6, 9};

  /** For each real call. With many more, HotSpot would take the loop for one that never runs. */
  static final int IDLE_CALLS = 96;

  /** After so many calls the sizes have all been seen. */
  static final int CYCLE = TRIPS.length;

  final Numbers x;
  final Numbers y;
  final MemorySegment source;
  final MemorySegment target;
  private final int lanes;
  private int call;

  Drill(Precision precision) {
    x = new Numbers(precision.single, ROOM);
    y = new Numbers(precision.single, ROOM);
    source = Arena.ofAuto().allocate((long) ROOM * x.numberBytes(), 64);
    target = Arena.ofAuto().allocate((long) ROOM * x.numberBytes(), 64);
    lanes = precision.lanes;
  }

  void next() {
    call++;
  }

  /** Returns how often an inner loop should go round: from 1 to 9. */
  int trips() {
    return TRIPS[call % CYCLE];
  }

  /** Returns a count of numbers, from 0 up, that may or may not fill its last vector. */
  int count() {
    return (trips() - 1) * lanes + call % CYCLE % 3 * (lanes - 1) / 2;
  }

  /** Returns a small number that varies with the sizes: from 0 to 4. */
  int few() {
    return call * 2 % CYCLE;
  }
}
