package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.AddCarries.RUN;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.tornadolinalg.internal.jvm.loops.AddCarries;
import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * The running sums of a contiguous row, in one pass and in double. Each worker sums a span on its
 * own, and then adds the carry that the span before it hands on.
 *
 * <p>A carry is the last sum together with what rounding took from it, so sums neither drift nor
 * ever fall while no term is negative.
 */
final class RunningSums {
  private static final int SPAN_NUMBERS = 1 << 14;

  /** Runs that are summed side by side, so that no addition waits for the one before. */
  private static final int GROUP = 4 * RUN;

  /** A part's sums are followed by the carries of their runs. */
  private static final int PART_ROOM = SPAN_NUMBERS + 2 * SPAN_NUMBERS / RUN;

  private final Block x;
  private final Block target;
  private final double scale;
  private final AddCarries carrying;
  private final int parts;

  /** For each part, the sum before a span and its error. */
  private final AtomicReferenceArray<double[]> carries;

  private RunningSums(AddCarries carrying, Block x, Block target, double scale) {
    this.carrying = carrying;
    this.x = x;
    this.target = target;
    this.scale = scale;
    parts = x.parts();
    carries = new AtomicReferenceArray<>(Math.ceilDiv(x.cols() * parts, SPAN_NUMBERS) + 1);
    carries.set(0, new double[4]);
  }

  static void scan(Team team, AddCarries carrying, Block x, Block target) {
    double[] total = new RunningSums(carrying, x, target, 1).run(team);
    if (!Double.isFinite(total[0]) || !Double.isFinite(total[2])) {
      // Sums that follow an overflow may be in range again.
      var _ = new RunningSums(carrying, x, target, RowReduction.HEADROOM).run(team);
    }
  }

  private double[] run(Team team) {
    int spans = carries.length() - 1;
    // A span that failed would leave the later ones waiting, so what it needs is reserved first.
    for (int worker = 0; worker < (spans == 1 ? 1 : team.workers.count()); worker++) {
      team.workspace(worker).sums.reserve(parts * PART_ROOM);
      team.workspace(worker).lines.reserve(SPAN_NUMBERS);
    }
    team.workers.run(spans, (span, worker) -> scanSpan(team.workspace(worker), span));
    return carries.get(spans);
  }

  private void scanSpan(Workspace workspace, int span) {
    long first = (long) span * SPAN_NUMBERS;
    int count = (int) Math.min(SPAN_NUMBERS, (long) x.cols() * parts - first);
    int length = count / parts;
    double[] next = {Double.NaN, 0, Double.NaN, 0};
    double[] carry;
    try {
      load(workspace, x.index(0, 0) + first, count);
      double[] totals = new double[2];
      for (int part = 0; part < parts; part++) {
        totals[part] = sumByRuns(workspace.sums.doubles, part * PART_ROOM, length);
      }
      Team.await(() -> carries.get(span) != null);
      carry = carries.get(span);
      for (int part = 0; part < 2; part++) {
        double last = carry[2 * part + 1] + totals[part];
        next[2 * part] = carry[2 * part] + last;
        next[2 * part + 1] = finiteError(carry[2 * part], last, next[2 * part]);
      }
    } finally {
      carries.set(span + 1, next);
    }
    for (int part = 0; part < parts; part++) {
      int at = part * PART_ROOM;
      carrying
          .fastest(4L * length)
          .run(
              workspace.sums,
              at,
              workspace.sums,
              at + SPAN_NUMBERS,
              carry[2 * part],
              carry[2 * part + 1],
              Math.ceilDiv(length, RUN));
    }
    store(workspace, target.index(0, 0) + first, count);
  }

  /** Sums within each run, notes the carry before it, and returns the last sum of all. */
  private static double sumByRuns(double[] sums, int at, int length) {
    Arrays.fill(sums, at + length, at + Cuts.roundUp(length, GROUP), 0);
    double high = 0;
    double low = 0;
    for (int start = 0; start < length; start += GROUP) {
      sumGroup(sums, at + start);
      for (int run = start / RUN; run < (start + GROUP) / RUN; run++) {
        sums[at + SPAN_NUMBERS + 2 * run] = high;
        sums[at + SPAN_NUMBERS + 2 * run + 1] = low;
        double added = low + sums[at + run * RUN + RUN - 1];
        double sum = high + added;
        low = finiteError(high, added, sum);
        high = sum;
      }
    }
    return high;
  }

  private static void sumGroup(double[] sums, int at) {
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    // A fixed count lets HotSpot unroll the whole loop.
    for (int i = 0; i < RUN; i++) {
      first += sums[at + i];
      sums[at + i] = first;
      second += sums[at + RUN + i];
      sums[at + RUN + i] = second;
      third += sums[at + 2 * RUN + i];
      sums[at + 2 * RUN + i] = third;
      fourth += sums[at + 3 * RUN + i];
      sums[at + 3 * RUN + i] = fourth;
    }
  }

  private static double finiteError(double a, double b, double sum) {
    double error = TwoSum.error(a, b, sum);
    return Double.isFinite(error) ? error : 0;
  }

  /** Leaves each part on its own among the workspace's sums. */
  private void load(Workspace workspace, long at, int count) {
    Numbers stored = stage(workspace);
    double[] sums = workspace.sums.doubles;
    stored.read(x.data(), at, 0, count);
    if (parts == 2 || scale != 1) {
      for (int i = 0; i < count; i++) {
        sums[placeOf(i)] = stored.get(i) * scale;
      }
    } else if (stored.single) {
      for (int i = 0; i < count; i++) {
        sums[i] = stored.floats[i];
      }
    }
  }

  /** A scaled run replaces only what overflowed, since its small terms have lost digits. */
  private void store(Workspace workspace, long at, int count) {
    Numbers stored = stage(workspace);
    double[] sums = workspace.sums.doubles;
    if (scale != 1) {
      stored.read(target.data(), at, 0, count);
      for (int i = 0; i < count; i++) {
        stored.set(i, Double.isFinite(stored.get(i)) ? stored.get(i) : sums[placeOf(i)] / scale);
      }
    } else if (parts == 2) {
      for (int i = 0; i < count; i++) {
        stored.set(i, sums[placeOf(i)]);
      }
    } else if (stored.single) {
      for (int i = 0; i < count; i++) {
        stored.floats[i] = (float) sums[i];
      }
    }
    stored.write(target.data(), at, 0, count);
  }

  private Numbers stage(Workspace workspace) {
    return x.isSingle() || parts == 2 || scale != 1 ? workspace.lines : workspace.sums;
  }

  private int placeOf(int number) {
    return parts == 1 ? number : (number & 1) * PART_ROOM + (number >> 1);
  }
}
