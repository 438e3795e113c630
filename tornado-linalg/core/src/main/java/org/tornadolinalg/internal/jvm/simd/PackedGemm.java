package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.Tile.A_PITCH;
import static org.tornadolinalg.internal.jvm.loops.Tile.DEPTH;

import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * One thread's matrix product: a block of B is packed, and strips of packed A times it are added to
 * C.
 *
 * <p>A complex product is a real one of twice the depth and width: A and C are read as they are
 * interleaved, and each row of B is followed by i times itself.
 */
record PackedGemm(double alpha, Block a, Block b, double beta, Block c, Part part) {
  private static final int MOST_PACKED_ROWS = 1032;

  /** So many strips of A are packed at a time, just before their first use. */
  private static final int STRIPS_PACKED = 8;

  /** Multiply-adds of this product that take plain code as long as one scalar multiply-add. */
  private static final int PLAIN_SPEEDUP = 16;

  /** Computes rows {@code top … bottom - 1} and columns {@code left … right - 1} of C. */
  void multiply(Workspace workspace, int top, int bottom, int left, int right) {
    int k = a.cols();
    int depthStep = evenStep(k, DEPTH / c.parts());
    int rowStep = evenStep(bottom - top, MOST_PACKED_ROWS);
    for (int row = top; row < bottom; row += rowStep) {
      int rows = Math.min(rowStep, bottom - row);
      for (int inner = 0; inner < k; inner += depthStep) {
        multiplySlab(
            workspace,
            row,
            rows,
            inner,
            Math.min(depthStep, k - inner),
            part.start(row, left),
            part.end(row + rows - 1, right));
      }
    }
  }

  /** Returns the smallest step that covers a length in as few steps as {@code most} does. */
  private static int evenStep(int length, int most) {
    return length <= most ? length : Math.ceilDiv(length, Math.ceilDiv(length, most));
  }

  /** Adds what some rows and columns of A, which are packed once, give to C. */
  private void multiplySlab(
      Workspace workspace, int row, int rows, int inner, int depth, int start, int end) {
    int parts = c.parts();
    long work = (long) rows * depth * (end - start) * parts * parts / PLAIN_SPEEDUP;
    StripProduct product = workspace.stripProduct(work);
    workspace.fetch(b, inner, depth);
    int colStep = product.mostWidth(depth * parts) / parts;
    int group = STRIPS_PACKED * product.rows();
    boolean keepsA = end - start > colStep;
    Numbers packed =
        workspace.left.reserve(
            ((keepsA ? rows : Math.min(rows, group)) + product.rows()) * A_PITCH);
    for (int col = start; col < end; col += colStep) {
      int cols = Math.min(colStep, end - col);
      workspace.workers.checkInterrupt();
      product.pack(b.part(inner, col, depth, cols));
      for (int first = 0; first < rows; first += group) {
        int count = Math.min(group, rows - first);
        int at = keepsA ? first * A_PITCH : 0;
        if (col == start) {
          workspace.load(a, row + first, inner, count, depth, packed, at, A_PITCH);
        }
        for (int i = 0; i < count; i += product.rows()) {
          multiplyStrip(
              product,
              packed,
              at + i * A_PITCH,
              inner == 0 ? beta : 1,
              row + first + i,
              Math.min(product.rows(), count - i),
              col,
              cols);
        }
      }
    }
  }

  private void multiplyStrip(
      StripProduct product,
      Numbers packed,
      int at,
      double kept,
      int top,
      int height,
      int col,
      int cols) {
    int parts = c.parts();
    int right = col + cols;
    int last = top + height - 1;
    // From first to end, all rows belong to the part.
    int first = Cuts.roundUp((part.start(last, col) - col) * parts, product.alignment());
    int end = (part.end(top, right) - col) * parts;
    end =
        height < product.rows()
            ? first
            : product.multiplyInto(alpha, packed, at, first, end, kept, c, top, col);
    int from = part.start(top, col);
    if (end > first) {
      throughStrip(product, packed, at, kept, top, height, col, from, col + first / parts);
      from = col + end / parts;
    }
    throughStrip(product, packed, at, kept, top, height, col, from, part.end(last, right));
  }

  /** Takes columns {@code from … to - 1} of C, where the block of B starts at {@code col}. */
  private void throughStrip(
      StripProduct product,
      Numbers packed,
      int at,
      double kept,
      int top,
      int height,
      int col,
      int from,
      int to) {
    if (from >= to) {
      return;
    }
    int parts = c.parts();
    product.multiply(packed, at, (from - col) * parts, (to - col) * parts);
    if (part.start(top + height - 1, from) == from && part.end(top, to) == to) {
      product.addTo(alpha, 0, (from - col) * parts, kept, c, top, from, height, to - from);
      return;
    }
    for (int i = 0; i < height; i++) {
      int start = part.start(top + i, from);
      int count = part.end(top + i, to) - start;
      if (count > 0) {
        product.addTo(alpha, i, (start - col) * parts, kept, c, top + i, start, 1, count);
      }
    }
  }
}
