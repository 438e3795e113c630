package org.tornadolinalg.internal.ops.solve;

import java.util.Optional;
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
import org.tornadolinalg.internal.runtime.Routines;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * LU with partial pivoting in place, by halving the columns, so that nearly all the work is matrix
 * products. The matrix is stored by rows, which makes a swap of two of them cheap.
 */
record BlockedLu(Strided work, Strided scratch, Strided swaps, Strided order) {
  private static final int PANEL = 32;

  /** A device's own routine factors so many rows in the cache faster than products would. */
  private static final int FEW_ROWS = 96;

  /** Past this, the copy that the routine makes on the heap would no longer be small. */
  private static final int MOST_ROUTINE_ROWS = 1 << 16;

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
    Optional<Routines> routines =
        work.dtype().isComplex() || rows > MOST_ROUTINE_ROWS
            ? Optional.empty()
            : work.engine().routines();
    if (to - from <= PANEL || (routines.isPresent() && rows - from <= FEW_ROWS)) {
      Strided panel = work.part(from, from, rows - from, to - from);
      if (routines.isPresent()) {
        routines.get().factorLu(panel, from, swaps, order);
      } else {
        LuPanel.factor(panel, from, scratch, swaps, order);
      }
      Launch.of(SWAP_ROWS, work, swaps)
          .integers(from, to)
          .over(to - from == work.cols() ? 0 : Math.ceilDiv(work.cols(), COLUMNS_PER_GROUP));
      return;
    }
    work.engine().checkInterrupt("lu");
    int middle = from + Math.ceilDiv(to - from, 2 * PANEL) * PANEL;
    factorColumns(from, middle);
    Strided upper = finishRows(from, middle, to);
    Strided lower = work.part(middle, from, rows - middle, middle - from);
    Gemm.update(-1, lower, upper, 1, work.part(middle, middle, rows - middle, to - middle));
    factorColumns(middle, to);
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
