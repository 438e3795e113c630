package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.simd.InnerLoops.A_PITCH;
import static org.tornadolinalg.internal.jvm.simd.InnerLoops.DEPTH;
import static org.tornadolinalg.internal.jvm.simd.InnerLoops.STRIP_PITCH;
import static org.tornadolinalg.internal.jvm.simd.InnerLoops.STRIP_WIDTH;

/**
 * One thread's matrix product. A few rows of packed A stay in the first-level cache while a packed
 * block of B streams from the second, and each strip of products is then added to C.
 *
 * <p>A complex product is a real one of twice the depth and width: A and C are read as they are
 * interleaved, and each row of B is followed by i times itself.
 */
final class PackedGemm {
  private static final int MOST_PACKED_ROWS = 1032;
  private static final int PACKED_B_BYTES = 256 << 10;

  private PackedGemm() {}

  /** Computes rows {@code top … bottom - 1} and columns {@code left … right - 1} of C. */
  static void multiply(
      Workspace workspace,
      double alpha,
      Block a,
      Block b,
      double beta,
      Block c,
      Part part,
      int top,
      int bottom,
      int left,
      int right) {
    int parts = Blocks.parts(c);
    int k = a.cols();
    int depthStep = evenStep(k, DEPTH / parts);
    int rowStep = evenStep(bottom - top, MOST_PACKED_ROWS);
    int widest = Math.min(STRIP_WIDTH, PACKED_B_BYTES / (depthStep * c.dtype().byteSize()));
    for (int row = top; row < bottom; row += rowStep) {
      int rows = Math.min(rowStep, bottom - row);
      int start = part.start(row, left);
      int end = part.end(row + rows - 1, right);
      for (int inner = 0; inner < k; inner += depthStep) {
        int depth = Math.min(depthStep, k - inner);
        // Read once for each packing, whose layout follows the tile.
        InnerLoops routines = workspace.routines();
        int colStep = widest / routines.tileCols() * routines.tileCols() / parts;
        workspace.left.reserve((rows + routines.tileRows()) * A_PITCH);
        workspace.load(a, row, inner, rows, depth, workspace.left, 0, A_PITCH);
        for (int col = start; col < end; col += colStep) {
          int cols = Math.min(colStep, end - col);
          workspace.workers.checkInterrupt();
          packB(workspace, routines, b, inner, col, depth, cols);
          multiplyPacked(
              workspace,
              routines,
              depth * parts,
              alpha,
              inner == 0 ? beta : 1,
              c,
              part,
              row,
              col,
              rows,
              cols);
        }
      }
    }
  }

  /** Returns the smallest step that covers a length in as few steps as {@code most} does. */
  private static int evenStep(int length, int most) {
    return length <= most ? length : Math.ceilDiv(length, Math.ceilDiv(length, most));
  }

  /** Packs panels of one tile's width. The last is padded with whatever was there, never used. */
  private static void packB(
      Workspace workspace, InnerLoops routines, Block b, int row, int col, int rows, int cols) {
    int parts = Blocks.parts(b);
    int tileCols = routines.tileCols();
    int panels = Math.ceilDiv(cols * parts, tileCols);
    int pitch = tileCols * parts;
    // One spare row keeps the panels from sharing their cache sets.
    int panelSize = rows * pitch + tileCols;
    Numbers packed = workspace.right.reserve(panels * panelSize);
    int panelCols = tileCols / parts;
    int whole = Blocks.storedByRows(b) && panels > 1 ? cols / panelCols : 0;
    if (whole > 0) {
      spreadRows(workspace, routines, b, row, col, rows, whole, panelSize);
    }
    for (int panel = whole; panel < panels; panel++) {
      int first = panel * panelCols;
      workspace.load(
          b,
          row,
          col + first,
          rows,
          Math.min(panelCols, cols - first),
          packed,
          panel * panelSize,
          pitch);
    }
    if (parts == 2) {
      for (int panel = 0; panel < panels; panel++) {
        for (int i = 0; i < rows; i++) {
          int at = panel * panelSize + i * pitch;
          packed.timesI(at, at + tileCols, tileCols);
        }
      }
    }
  }

  /** Fills whole panels from a B that is stored by rows, reading along those rows. */
  private static void spreadRows(
      Workspace workspace,
      InnerLoops routines,
      Block b,
      int row,
      int col,
      int rows,
      int panels,
      int panelSize) {
    int parts = Blocks.parts(b);
    int pitch = routines.tileCols() * parts;
    int width = panels * routines.tileCols();
    int inPlace = workspace.worksInPlace(b) && !(b.conjugated() && parts == 2) ? rows & -4 : 0;
    for (int i = 0; i < inPlace; i += 4) {
      routines.spreadFourRows(
          b.data(),
          Blocks.index(b, row + i, col),
          (long) b.rowStride() * parts,
          workspace.right,
          i * pitch,
          pitch,
          panelSize,
          panels);
    }
    Numbers line = workspace.lines.reserve(width);
    for (int i = inPlace; i < rows; i++) {
      workspace.load(b, row + i, col, 1, width / parts, line, 0, width);
      routines.spread(line, 0, workspace.right, i * pitch, panelSize, panels);
    }
  }

  private static void multiplyPacked(
      Workspace workspace,
      InnerLoops routines,
      int depth,
      double alpha,
      double beta,
      Block c,
      Part part,
      int row,
      int col,
      int rows,
      int cols) {
    int parts = Blocks.parts(c);
    int tileRows = routines.tileRows();
    int tileCols = routines.tileCols();
    int right = col + cols;
    Numbers strip = workspace.result.reserve(tileRows * STRIP_PITCH);
    for (int i = 0; i < rows; i += tileRows) {
      int height = Math.min(tileRows, rows - i);
      int top = row + i;
      int last = top + height - 1;
      int from = (part.start(top, col) - col) * parts / tileCols * tileCols;
      int to = (part.end(last, right) - col) * parts;
      for (int j = from; j < to; j += tileCols) {
        routines.multiplyTile(
            depth, workspace.left, i * A_PITCH, workspace.right, j * (depth + 1), strip, j);
      }
      if (part.start(last, col) == col && part.end(top, right) == right) {
        workspace.update(alpha, strip, 0, STRIP_PITCH, beta, c, top, col, height, cols);
        continue;
      }
      for (int r = 0; r < height; r++) {
        int start = part.start(top + r, col);
        int count = part.end(top + r, right) - start;
        if (count > 0) {
          workspace.update(
              alpha,
              strip,
              r * STRIP_PITCH + (start - col) * parts,
              STRIP_PITCH,
              beta,
              c,
              top + r,
              start,
              1,
              count);
        }
      }
    }
  }
}
