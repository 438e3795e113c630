package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.RowProducts.TERMS;

import java.util.Arrays;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.RowProducts;
import org.tornadolinalg.internal.jvm.loops.Tile;

/** The product in plain code, which serves until tiles are compiled, or without the Vector API. */
final class StripByRows implements StripProduct {
  private static final int ROWS = 8;
  private static final int WIDTH_BYTES = 3072;

  /** Rows of B are read so many at a time, so that one stored by columns is read in runs. */
  private static final int ROWS_READ = 16;

  private final Workspace workspace;
  private final Numbers[] sums = new Numbers[ROWS];
  private Numbers[] packed = {};
  private int depth;

  StripByRows(Workspace workspace) {
    this.workspace = workspace;
    for (int i = 0; i < ROWS; i++) {
      sums[i] = new Numbers(workspace.loops.single, 0);
    }
  }

  @Override
  public int rows() {
    return ROWS;
  }

  @Override
  public int mostWidth(int blockDepth) {
    return WIDTH_BYTES / workspace.lines.numberBytes();
  }

  @Override
  public void pack(Block b) {
    int parts = b.parts();
    int width = b.cols() * parts;
    depth = b.rows() * parts;
    reserve(Cuts.roundUp(depth, TERMS), width);
    for (int first = 0; first < b.rows(); first += ROWS_READ) {
      int count = Math.min(ROWS_READ, b.rows() - first);
      Numbers lines = workspace.loadFactorRows(b, first, 0, count, b.cols(), width);
      for (int i = 0; i < count * parts; i++) {
        lines.copyTo(i * width, packed[first * parts + i], 0, width);
      }
    }
    for (int p = depth; p % TERMS != 0; p++) {
      packed[p].fill(0, width, 0);
    }
  }

  @Override
  public void multiply(Numbers a, int aAt, int from, int to) {
    RowProducts.Form products = workspace.loops.rowProducts.plain();
    for (int i = 0; i < ROWS; i++) {
      sums[i].fill(0, to, 0);
      // The terms that pad the depth are -0, which leaves every sum as it is.
      a.fill(aAt + i * Tile.A_PITCH + depth, -depth & (TERMS - 1), -0.0);
    }
    for (int p = 0; p < depth; p += TERMS) {
      for (int i = 0; i < ROWS; i += RowProducts.ROWS) {
        products.run(a, aAt + i * Tile.A_PITCH + p, packed, p, sums, i, to);
      }
    }
  }

  @Override
  public void addTo(
      double alpha,
      int firstRow,
      int from,
      double beta,
      Block c,
      int row,
      int col,
      int rows,
      int cols) {
    for (int i = 0; i < rows; i++) {
      workspace.update(alpha, sums[firstRow + i], from, 0, beta, c, row + i, col, 1, cols);
    }
  }

  private void reserve(int rows, int width) {
    int had = packed.length;
    if (had < rows) {
      packed = Arrays.copyOf(packed, rows);
    }
    for (int p = 0; p < rows; p++) {
      packed[p] = p < had ? packed[p].reserve(width) : new Numbers(workspace.loops.single, width);
    }
    for (Numbers row : sums) {
      row.reserve(width);
    }
  }
}
