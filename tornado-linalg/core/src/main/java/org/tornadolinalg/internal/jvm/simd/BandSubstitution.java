package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.SubtractRows;

/** Forward substitution with a small triangle, on a band of right-hand sides at a time. */
final class BandSubstitution {
  /** The triangle is read in slabs of so many rows, each as far as its diagonal. */
  private static final int SLAB = 32;

  /** A narrower band would spend its time starting loops, and a wider one leave the cache. */
  private static final int BAND_BYTES = 512;

  private final SolvedRows.Lower lower;
  private final boolean unitDiagonal;

  /** Keeps the triangle in a workspace's {@link Workspace#left}. */
  BandSubstitution(Workspace workspace, Block l, boolean unitDiagonal) {
    this.unitDiagonal = unitDiagonal;
    int n = l.rows();
    int pitch = SolvedRows.pitch(workspace.loops, n * l.parts());
    lower = new SolvedRows.Lower(workspace.left.reserve((n + SubtractRows.ROWS) * pitch), 0, pitch);
    for (int top = 0; top < n; top += SLAB) {
      int bottom = Math.min(n, top + SLAB);
      workspace.load(l, top, 0, bottom - top, bottom, lower.numbers(), top * pitch, pitch);
    }
  }

  static long work(Block b) {
    long parts = b.parts();
    return (b.rows() * parts / 2 + 2 * Team.COST_OF_A_NUMBER) * b.rows() * b.cols() * parts;
  }

  void solve(Team team, Block b) {
    team.forEach(bands(b), work(b), (band, workspace) -> solveBand(workspace, b, band));
  }

  /** Solves on one worker. */
  void solve(Workspace workspace, Block b) {
    for (int band = 0; band < bands(b); band++) {
      solveBand(workspace, b, band);
    }
  }

  private static int bandWidth(Block b) {
    return BAND_BYTES / b.dtype().byteSize();
  }

  private static int bands(Block b) {
    return Math.ceilDiv(b.cols(), bandWidth(b));
  }

  private void solveBand(Workspace workspace, Block b, int band) {
    int n = b.rows();
    int parts = b.parts();
    int col = band * bandWidth(b);
    int cols = Math.min(bandWidth(b), b.cols() - col);
    SolvedRows x = new SolvedRows(workspace.loops, workspace.right, n, cols, parts);
    workspace.load(b, 0, col, n, cols, x.numbers, 0, x.rowPitch);
    x.substitute(0, n, 0, cols, lower, unitDiagonal);
    workspace.update(1, x.numbers, 0, x.rowPitch, 0, b, 0, col, n, cols);
  }
}
