package org.tornadolinalg.internal.jvm.simd;

/**
 * LU with partial pivoting of a panel that fits in the cache, in Crout's order, a {@link NarrowLu}
 * at a time. Every row meets the same terms in the same order, so equal rows cancel exactly.
 */
final class PackedLu {
  private PackedLu() {}

  static void factor(Workspace workspace, Block panel, int[] pivots) {
    int rows = panel.rows();
    int cols = panel.cols();
    SolvedRows lu = new SolvedRows(workspace.loops, workspace.left, rows, cols, panel.parts());
    SolvedRows.Lower lower = new SolvedRows.Lower(lu.numbers, 0, lu.rowPitch);
    NarrowLu narrow = new NarrowLu(workspace, panel);
    workspace.load(panel, 0, 0, rows, cols, lu.numbers, 0, lu.rowPitch);
    int step = workspace.loops.line / panel.parts();
    for (int first = 0; first < cols; first += step) {
      int width = Math.min(step, cols - first);
      int next = first + width;
      lu.subtract(0, first, first, rows - first, first, width, lower);
      narrow.factor(lu, first, rows - first, width, pivots);
      if (next < cols) {
        lu.substitute(first, next, next, cols - next, lower, true);
      }
    }
    workspace.update(1, lu.numbers, 0, lu.rowPitch, 0, panel, 0, 0, rows, cols);
  }
}
