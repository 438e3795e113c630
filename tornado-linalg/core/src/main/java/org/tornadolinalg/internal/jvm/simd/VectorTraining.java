package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs vector routines on scratch data until the JIT has compiled them, which shows when they keep
 * up with their plain twins. The sizes vary so that every branch is taken: one that was not would
 * later throw the compiled code away.
 */
final class VectorTraining {
  private enum Drill {
    TILE,
    SPREAD,
    SPREAD_FOUR_ROWS,
    UPDATE,
    UPDATE_IN_PLACE,
    DIVIDE,
    ADD_ROWS,
    ADD_FOUR_ROWS,
    FOLD_FOUR_ROWS
  }

  /** If the vector routines have not caught up by then, they never will, and stay unused. */
  private static final long PATIENCE_NANOS = 30_000_000_000L;

  /** Enough that the plain twins are compiled too, and are a fair measure. */
  private static final int FEWEST_ROUNDS = 30;

  private static final int CALLS_PER_ROUND = 32;
  private static final int SLOWEST_RATIO = 2;
  private static final long PAUSE_NANOS = 1_000_000;
  private static final int[] DEPTHS = {1, 2, 3, 8, 32, 33, 64, 128};
  private static final int[] COUNTS = {1, 7, 32, 64, 67, 128, 256, 515};

  private final Numbers x;
  private final Numbers y;
  private final MemorySegment memory = Arena.ofAuto().allocate(1 << 14);

  VectorTraining(boolean single) {
    int length = 16 * InnerLoops.STRIP_PITCH;
    x = new Numbers(single, length);
    y = new Numbers(single, length);
  }

  /** Returns whether every vector routine became fast in time. */
  boolean trainUntilFast(InnerLoops vector, InnerLoops plain) {
    Drill[] drills = Drill.values();
    long[] plainNanos = new long[drills.length];
    Arrays.fill(plainNanos, Integer.MAX_VALUE);
    long start = System.nanoTime();
    for (int round = 0; System.nanoTime() - start < PATIENCE_NANOS; round++) {
      boolean fast = round >= FEWEST_ROUNDS;
      for (int i = 0; i < drills.length; i++) {
        plainNanos[i] = Math.min(plainNanos[i], time(drills[i], plain));
        fast &=
            time(drills[i], vector)
                <= SLOWEST_RATIO * plainNanos[i] * share(drills[i], vector, plain);
      }
      if (fast) {
        return true;
      }
      // Leaves the processor to the compiler.
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return false;
  }

  /** Returns how many times the work of the plain drill the vector drill does. */
  private static double share(Drill drill, InnerLoops vector, InnerLoops plain) {
    double cols = (double) vector.tileCols() / plain.tileCols();
    return switch (drill) {
      case TILE -> cols * vector.tileRows() / plain.tileRows();
      case SPREAD, SPREAD_FOUR_ROWS -> cols;
      default -> 1;
    };
  }

  private long time(Drill drill, InnerLoops routines) {
    long start = System.nanoTime();
    for (int call = 0; call < CALLS_PER_ROUND; call++) {
      int depth = DEPTHS[call % DEPTHS.length];
      int count = COUNTS[call % COUNTS.length];
      switch (drill) {
        case TILE -> routines.multiplyTile(depth, x, 0, x, 0, y, 0);
        case SPREAD -> routines.spread(x, 0, y, 0, 64, depth);
        case UPDATE -> routines.update(1, x, 0, 1, y, 0, count);
        case SPREAD_FOUR_ROWS ->
            routines.spreadFourRows(memory, call, depth, y, 0, 32, 128, depth / 4 + 1);
        case UPDATE_IN_PLACE -> routines.updateInPlace(1, x, 0, 1, memory, call, count);
        case DIVIDE -> routines.divide(x, 0, 1, y, 0, count);
        case ADD_ROWS ->
            routines.addRows(call % 16, x, 0, 1, x, 0, count, y, 0, count % 256 + call);
        case ADD_FOUR_ROWS -> routines.addFourRows(x, 0, 1, memory, call, depth, y, 0, count);
        case FOLD_FOUR_ROWS -> routines.foldFourRows(memory, call, depth, x, 0, count, y);
      }
    }
    return System.nanoTime() - start;
  }
}
