package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.Spread;
import org.tornadolinalg.internal.jvm.loops.Tile;

/**
 * The product on vectors. The rows of A stay in the first-level cache while panels of B stream from
 * the second. B is packed in native memory, since an array cannot be aligned to a cache line.
 */
final class StripByTiles implements StripProduct {
  private static final int CACHE_LINE = 64;

  /** The most numbers in a row of the strip, which takes the tiles that C cannot. */
  private static final int STRIP_WIDTH = 1024;

  private static final int STRIP_PITCH = STRIP_WIDTH + 48;

  private final Workspace workspace;
  private final Precision loops;
  private final Tile.Form tile;
  private final int tileCols;

  /** Most of the second-level cache of the lesser processors with vectors of this width. */
  private final int blockBytes;

  private final MemorySegment strip;

  /** The number 1, and alpha. */
  private final Numbers factors;

  private MemorySegment packed = MemorySegment.NULL;
  private Tile.@Nullable Form narrowTile;
  private int depth;

  /** Where the panels of whole tiles end, and those of one vector begin. */
  private int wideEnd;

  StripByTiles(Workspace workspace, Tile.Form tile) {
    this.tile = tile;
    this.workspace = workspace;
    loops = workspace.loops;
    tileCols = loops.tile.cols;
    factors = new Numbers(loops.single, 2);
    factors.set(0, 1);
    strip =
        Arena.ofAuto()
            .allocate((long) rows() * STRIP_PITCH * workspace.result.numberBytes(), CACHE_LINE);
    blockBytes = loops.lanes * workspace.result.numberBytes() >= CACHE_LINE ? 512 << 10 : 336 << 10;
  }

  @Override
  public int rows() {
    return loops.tile.rows;
  }

  @Override
  public int mostWidth(int blockDepth) {
    int width = blockBytes / (blockDepth * workspace.result.numberBytes());
    return Math.min(STRIP_WIDTH, width) / tileCols * tileCols;
  }

  /** The last panel is padded with whatever was there, never used. */
  @Override
  public void pack(Block b) {
    int parts = b.parts();
    int width = b.cols() * parts;
    depth = b.rows() * parts;
    int rest = width % tileCols;
    boolean narrows = rest > 0 && rest <= tileCols / 2;
    narrowTile = narrows ? loops.narrowTile.ifVectorised(16L * depth * tileCols) : null;
    wideEnd = narrowTile == null ? Cuts.roundUp(width, tileCols) : width - rest;
    long bytes = (long) panelAt(Cuts.roundUp(width, tileCols)) * workspace.result.numberBytes();
    if (packed.byteSize() < bytes) {
      packed = Arena.ofAuto().allocate(Math.max(bytes, 2 * packed.byteSize()), CACHE_LINE);
    }
    for (int first = spread(b); first < width; first += panelWidth(first)) {
      packPanel(b, first, panelWidth(first));
    }
    workspace.result.reserve(rows() * STRIP_PITCH);
  }

  @Override
  public int alignment() {
    return tileCols;
  }

  @Override
  public int multiplyInto(
      double alpha, Numbers a, int aAt, int from, int to, double beta, Block c, int row, int col) {
    int end = to & -tileCols;
    if (end <= from || !c.hasNativeRows() || (beta != 0 && beta != 1)) {
      return from;
    }
    Tile.Form form = beta == 0 ? tile : loops.addingTile.ifVectorised((long) depth * (end - from));
    if (form == null) {
      return from;
    }
    factors.set(1, alpha);
    long pitch = (long) c.rowStride() * c.parts();
    form.run(
        depth,
        a,
        aAt,
        packed,
        panelAt(from),
        c.data(),
        c.index(row, col) + from,
        pitch,
        factors,
        1,
        (end - from) / tileCols);
    return end;
  }

  @Override
  public void multiply(Numbers a, int aAt, int from, int to) {
    int first = from & -tileCols;
    int wide = Math.ceilDiv(Math.min(to, wideEnd) - first, tileCols);
    if (wide > 0) {
      tile.run(depth, a, aAt, packed, panelAt(first), strip, first, STRIP_PITCH, factors, 0, wide);
    }
    if (narrowTile != null && to > wideEnd) {
      int narrow = Math.ceilDiv(to - wideEnd, loops.lanes);
      narrowTile.run(
          depth, a, aAt, packed, panelAt(wideEnd), strip, wideEnd, STRIP_PITCH, factors, 0, narrow);
    }
    int width = Cuts.roundUp(to - first, loops.lanes);
    workspace.moveRows(
        true, strip, first, STRIP_PITCH, workspace.result, first, STRIP_PITCH, rows(), width);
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
    int at = firstRow * STRIP_PITCH + from;
    workspace.update(alpha, workspace.result, at, STRIP_PITCH, beta, c, row, col, rows, cols);
  }

  private int panelAt(int first) {
    return first * (depth + 1);
  }

  private int panelWidth(int first) {
    return first < wideEnd ? tileCols : loops.lanes;
  }

  /** Fills whole panels while reading along the rows of B, and returns their width in all. */
  private int spread(Block b) {
    int parts = b.parts();
    int panels = b.cols() * parts / tileCols;
    if (panels == 0 || depth < Spread.ROWS || !b.storedByRows()) {
      return 0;
    }
    Spread.Form spread = loops.spread.ifVectorised(4L * depth * panels * tileCols);
    if (spread == null) {
      return 0;
    }
    boolean inPlace = parts == 1 && b.hasNativeRows();
    int width = panels * tileCols;
    for (int next = 0; next < depth; next += Spread.ROWS) {
      int row = Math.min(next, depth - Spread.ROWS);
      spread.run(
          inPlace ? b.data() : stage(b, row / parts, Spread.ROWS / parts, width),
          inPlace ? b.index(row, 0) : 0,
          inPlace ? b.rowStride() : width,
          packed,
          (long) row * tileCols,
          tileCols,
          panelAt(tileCols),
          panels);
    }
    return width;
  }

  private MemorySegment stage(Block b, int row, int rows, int width) {
    Numbers lines = workspace.loadFactorRows(b, row, 0, rows, width / b.parts(), width);
    return workspace.toNative(lines, Spread.ROWS * width);
  }

  private void packPanel(Block b, int first, int width) {
    int parts = b.parts();
    int cols = Math.min(width / parts, b.cols() - first / parts);
    Numbers panel = workspace.loadFactorRows(b, 0, first / parts, b.rows(), cols, width);
    panel.write(packed, panelAt(first), 0, depth * width);
  }
}
