package org.tornadolinalg.internal.jvm.simd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tornadolinalg.internal.jvm.loops.Swap;

/**
 * LU with partial pivoting of a matrix stored by rows, a panel at a time. One worker updates and
 * factors the next panel while the others update the rest, so that none waits for a panel.
 */
final class ParallelLu {
  /** Up to so many bytes, the whole is one {@link PackedLu}. */
  private static final int WHOLE_BYTES = 280 << 10;

  /**
   * The bounds of a panel's width, in numbers. Wide panels make better products, and take longer.
   */
  private static final int NARROWEST = 32;

  private static final int WIDEST = 128;
  private static final int PANELS = 12;

  /** No task takes fewer bytes of a row, since each packs L again. */
  private static final int LEAST_BAND_BYTES = 512;

  private final Team team;
  private final Block a;
  private final int[] pivots;

  private ParallelLu(Team team, Block a, int[] pivots) {
    this.team = team;
    this.a = a;
    this.pivots = pivots;
  }

  static void factor(Team team, Block a, int[] pivots) {
    int n = a.cols();
    int numbers = Math.clamp(Cuts.roundUp(n * a.parts() / PANELS, 16), NARROWEST, WIDEST);
    int width = numbers / a.parts();
    if (n <= width || (long) a.rows() * n * a.dtype().byteSize() <= WHOLE_BYTES) {
      PackedLu.factor(team.own(), a, pivots);
      return;
    }
    ParallelLu lu = new ParallelLu(team, a, pivots);
    // Nothing can be done beside the first panel, so it is narrow.
    int from = 0;
    int to = NARROWEST / a.parts();
    lu.factorPanel(team.own(), from, to);
    while (from < n) {
      team.workers.checkInterrupt();
      int next = Math.min(n, to + width);
      lu.step(from, to, next);
      from = to;
      to = next;
    }
  }

  /** Applies the panel {@code from … to - 1} to all other columns, and factors the next. */
  private void step(int from, int to, int next) {
    int n = a.cols();
    List<Consumer<Workspace>> tasks = new ArrayList<>();
    if (next > to) {
      tasks.add(
          workspace -> {
            update(workspace, from, to, to, next);
            factorPanel(workspace, to, next);
          });
    }
    long work = (long) (a.rows() - from) * (n - from) * (to - from);
    int threads = team.threadsFor(work);
    int least = LEAST_BAND_BYTES / a.dtype().byteSize();
    // The bands shrink, so that the workers finish together; and they start at the far end, so that
    // columns tend to stay with one worker.
    for (int right = n; right > next; ) {
      int end = right;
      int share = Math.max(least, (right - next) / threads);
      int start = right - next - share < least / 2 ? next : Math.max(next, right - share & -16);
      tasks.add(workspace -> update(workspace, from, to, start, end));
      right = start;
    }
    if (from > 0) {
      tasks.add(workspace -> swapRows(workspace, from, to, 0, from));
    }
    team.inOrder(tasks.size(), work, (i, workspace) -> tasks.get(i).accept(workspace));
  }

  private void factorPanel(Workspace workspace, int from, int to) {
    int[] chosen = new int[to - from];
    PackedLu.factor(workspace, a.part(from, from, a.rows() - from, to - from), chosen);
    for (int j = from; j < to; j++) {
      pivots[j] = from + chosen[j - from];
    }
  }

  private void update(Workspace workspace, int from, int to, int left, int right) {
    int depth = to - from;
    int below = a.rows() - to;
    Block upper = a.part(from, left, depth, right - left);
    swapRows(workspace, from, to, left, right);
    new BandSubstitution(workspace, a.part(from, from, depth, depth), true).solve(workspace, upper);
    Block rest = a.part(to, left, below, right - left);
    new PackedGemm(-1, a.part(to, from, below, depth), upper, 1, rest, Part.ALL)
        .multiply(workspace, 0, below, 0, right - left);
  }

  private void swapRows(Workspace workspace, int from, int to, int left, int right) {
    int count = (right - left) * a.parts();
    Swap.Form swap = workspace.loops.swap.fastest(8L * (to - from) * count);
    for (int row = from; row < to; row++) {
      long at = a.index(row, left);
      swap.run(a.data(), at, a.index(pivots[row], left) - at, count);
    }
  }
}
