package org.tornadolinalg.internal.jvm.simd;

import java.util.concurrent.atomic.AtomicBoolean;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.spi.Routine;

/** {@link Routine#IS_HERMITIAN}: compares each tile up to the diagonal with its mirror image. */
final class MirrorCheck {
  /** Rows of a tile are long enough to be fetched ahead, and the tile fits in the cache. */
  private static final int TILE_BYTES = 1024;

  /** A tile on the diagonal is taken in slabs of so many columns, each from the diagonal down. */
  private static final int SLAB = 16;

  private MirrorCheck() {}

  static boolean isHermitian(Team team, Block a) {
    Block rows = (a.colStride() == 1 ? a : a.transposed()).conjugatedIf(a.conjugate());
    int n = a.rows();
    int side = TILE_BYTES / a.dtype().byteSize();
    int bands = Math.ceilDiv(n, side);
    AtomicBoolean agrees = new AtomicBoolean(true);
    team.inOrder(
        bands,
        (long) n * n * a.parts() * Team.COST_OF_A_NUMBER,
        (band, workspace) -> {
          int top = (bands - 1 - band) * side;
          for (int left = 0; left <= top && agrees.get(); left += side) {
            if (!agrees(workspace, rows, top, left, Math.min(side, n - top), side)) {
              agrees.set(false);
            }
          }
        });
    return agrees.get();
  }

  private static boolean agrees(
      Workspace workspace, Block a, int top, int left, int rows, int side) {
    int parts = a.parts();
    int cols = top == left ? rows : side;
    int pitch = SolvedRows.pitch(workspace.loops, cols * parts);
    Numbers image = workspace.left.reserve(rows * pitch);
    int step = top == left ? SLAB : cols;
    for (int j = 0; j < cols; j += step) {
      int i = top == left ? j : 0;
      workspace.load(
          a.adjoint(),
          top + i,
          left + j,
          rows - i,
          Math.min(step, cols - j),
          image,
          i * pitch + j * parts,
          pitch);
    }
    Numbers row = workspace.right.reserve(cols * parts);
    for (int i = 0; i < rows; i++) {
      int count = (top == left ? i : cols) * parts;
      row.read(a.data(), a.index(top + i, left), 0, count);
      boolean hasImaginaryDiagonal =
          top == left && parts == 2 && image.get(i * pitch + count + 1) != 0;
      if (hasImaginaryDiagonal || !row.startsWith(image, i * pitch, count)) {
        return false;
      }
    }
    return true;
  }
}
