package org.tornadolinalg.internal.ops.solve;

import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.factor.Substitution;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/**
 * LU with partial pivoting in place, by halving the columns, so that nearly all the work is matrix
 * products. The matrix is stored by rows, which makes a swap of two of them cheap.
 */
record BlockedLu(Strided work, Strided scratch, Strided swaps, Strided order) {
  private static final int PANEL = 32;

  private static final int COLUMNS_PER_GROUP = 256;

  private static final Kernel SWAP_ROWS = Kernel.perGroup("swap_rows", BlockedLu::defineSwaps);

  /** Factors a matrix that is not empty; the vectors are those of {@link LuPanel#factor}. */
  static void factor(Strided work, Strided swaps, Strided order) {
    int steps = swaps.rows();
    try (Frame _ = work.engine().frame()) {
      Strided scratch =
          Workspaces.padded(work.engine(), work.dtype(), Math.min(PANEL, steps), work.rows());
      BlockedLu lu = new BlockedLu(work, scratch.transposed(), swaps, order);
      lu.factorColumns(0, steps);
      lu.finishRows(0, steps, work.cols());
    }
  }

  private void factorColumns(int from, int to) {
    int rows = work.rows();
    if (factorPanel(from, to)) {
      Launch.of(SWAP_ROWS, work, swaps)
          .integers(from, to)
          .over(to - from == work.cols() ? 0 : Math.ceilDiv(work.cols(), COLUMNS_PER_GROUP));
      return;
    }
    work.engine().checkInterrupt();
    int middle = from + Math.ceilDiv(to - from, 2 * PANEL) * PANEL;
    factorColumns(from, middle);
    Strided upper = finishRows(from, middle, to);
    Strided lower = work.part(middle, from, rows - middle, middle - from);
    Gemm.update(-1, lower, upper, 1, work.part(middle, middle, rows - middle, to - middle));
    factorColumns(middle, to);
  }

  /** Factors the columns in one launch, unless they are too many. */
  private boolean factorPanel(int from, int to) {
    Strided panel = work.part(from, from, work.rows() - from, to - from);
    if (RoutineLaunch.of(Routine.LU_PANEL, panel, swaps, order).integer(from).tryRun()) {
      return true;
    }
    boolean narrow = panel.cols() <= PANEL;
    if (narrow) {
      LuPanel.factor(panel, from, scratch, swaps, order);
    }
    return narrow;
  }

  /** Computes and returns the block of U beside a factored square, up to column {@code end}. */
  private Strided finishRows(int from, int to, int end) {
    int size = to - from;
    Strided beside = work.part(from, to, size, end - to);
    Substitution.solveInPlace(work.part(from, from, size, size).as(Structure.UNIT_LOWER), beside);
    return beside;
  }

  /** Repeats a panel's swaps on both sides of it. An item keeps to its own columns throughout. */
  private static void defineSwaps(Group g) {
    Mat a = g.operand();
    Mat swaps = g.operand();
    Val from = g.intScalar();
    Val to = g.intScalar();
    Val left = g.index(0).times(COLUMNS_PER_GROUP);
    Val right = left.plus(a.cols().minus(left).min(g.integer(COLUMNS_PER_GROUP)));
    Val step = g.integer(g.size());
    g.phase(
        me ->
            g.loop(
                from,
                to,
                i -> {
                  Val other = swaps.load(i);
                  Val end = other.equalTo(i).select(left, right);
                  g.loop(left.plus(me), end.min(from), step, c -> LuPanel.exchange(a, i, other, c));
                  g.loop(left.max(to).plus(me), end, step, c -> LuPanel.exchange(a, i, other, c));
                }));
  }
}
