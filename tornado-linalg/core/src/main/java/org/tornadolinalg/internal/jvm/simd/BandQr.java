package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.internal.spi.Routine;

/** {@link Routine#QR_BANDS}: each band is read once, and factored in one worker's cache. */
final class BandQr {
  private static final int PANEL = 8;

  private BandQr() {}

  static void factor(Team team, Block stacked, Block a, Block b) {
    int n = a.cols();
    int bands = stacked.rows() / n;
    team.workers.run(
        bands,
        (band, _) -> {
          team.workers.checkInterrupt();
          int top = Cuts.cut(a.rows(), bands, band);
          int rows = Cuts.cut(a.rows(), bands, band + 1) - top;
          Block target = stacked.part(band * n, 0, n, stacked.cols());
          factorBand(team, a.part(top, 0, rows, n), b.part(top, 0, rows, b.cols()), target);
        });
  }

  private static void factorBand(Team team, Block a, Block b, Block target) {
    Workspace workspace = team.own();
    int n = a.cols();
    int cols = target.cols();
    int stride = Cuts.pitch(a.rows());
    int small = PANEL * (2 * cols + PANEL);
    MemorySegment memory =
        workspace.nativeBand(((long) stride * cols + small) * a.dtype().byteSize());
    Block band = new Block(memory, a.dtype(), 0, a.rows(), cols, 1, stride, false);
    Block spare =
        new Block(memory, a.dtype(), stride * cols, PANEL, 2 * cols + PANEL, 1, PANEL, false);
    workspace.copy(a, band.part(0, 0, a.rows(), n));
    workspace.copy(b, band.part(0, n, a.rows(), b.cols()));
    for (int first = 0; first < n; first += PANEL) {
      int width = Math.min(PANEL, n - first);
      int rest = cols - first - width;
      Block v = band.part(first, first, a.rows() - first, width);
      Block later = band.part(first, first + width, v.rows(), rest);
      Block t = spare.part(0, 2 * cols, width, width);
      Block projected = spare.part(0, 0, width, rest);
      Block weighted = spare.part(0, cols, width, rest);
      PanelQr.factor(workspace, v, t, target.part(first, first, width, width));
      ParallelGemm.multiply(team, 1, v.adjoint(), later, 0, projected, Part.ALL);
      ParallelGemm.multiply(team, 1, t.adjoint(), projected, 0, weighted, Part.ALL);
      ParallelGemm.multiply(team, -1, v, weighted, 1, later, Part.ALL);
      workspace.copy(later.part(0, 0, width, rest), target.part(first, first + width, width, rest));
      for (int i = first; i < first + width; i++) {
        for (int j = 0; j < first; j++) {
          target.set(i, j, 0, 0);
        }
      }
    }
  }
}
