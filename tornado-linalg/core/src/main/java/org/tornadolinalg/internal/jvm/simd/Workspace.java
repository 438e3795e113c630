package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.jvm.loops.Accumulate;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.loops.ReadRows;
import org.tornadolinalg.internal.jvm.loops.Tile;
import org.tornadolinalg.internal.jvm.loops.Transpose;
import org.tornadolinalg.internal.jvm.loops.Update;
import org.tornadolinalg.internal.jvm.loops.WriteRows;
import org.tornadolinalg.internal.jvm.threads.Workers;

/**
 * One worker's buffers for one precision, and the copies between them and blocks of any layout. In
 * a buffer a rectangle is stored by rows, {@code pitch} numbers apart.
 */
final class Workspace {
  /** A run of fewer numbers is copied faster one by one than in bulk. */
  private static final int SHORTEST_RUN = 4;

  /** A longer row is copied as fast in bulk as by a vector loop. */
  private static final int LONGEST_SHORT_ROW = 128;

  /** The time that a bulk copy takes to start, in multiply-adds. */
  private static final int COST_OF_A_RUN = 64;

  private static final int FEWEST_FETCHED_ROWS = 1024;
  private static final int STAGE_WIDTH = 256;
  private static final int STAGE_PITCH = STAGE_WIDTH + 16;
  private static final int STAGE_LINES = 8;
  private static final int UPDATE_NUMBERS = 1024;

  /** Buffers for the drivers, which reserve what they need. */
  final Numbers left;

  final Numbers right;
  final Numbers result;
  final Numbers lines;

  /** Running sums, in double whatever the precision. */
  final Numbers sums = new Numbers(false, 0);

  final Workers workers;

  final Precision loops;
  private final Numbers stage;
  private final Numbers oldValues;
  private MemorySegment nativeStage = MemorySegment.NULL;
  private MemorySegment nativeBand = MemorySegment.NULL;
  private @Nullable ColumnProducts columnProducts;
  private @Nullable StripProduct byTiles;
  private @Nullable StripProduct byRows;

  Workspace(Precision precision, Workers workers) {
    this.workers = workers;
    loops = precision;
    left = new Numbers(precision.single, 0);
    right = new Numbers(precision.single, 0);
    result = new Numbers(precision.single, 0);
    lines = new Numbers(precision.single, 0);
    stage = new Numbers(precision.single, 0);
    oldValues = new Numbers(precision.single, 0);
  }

  ColumnProducts columnProducts() {
    columnProducts = columnProducts == null ? new ColumnProducts(this) : columnProducts;
    return columnProducts;
  }

  /** Returns the faster way to multiply at this moment. It holds until the next call. */
  StripProduct stripProduct(long work) {
    Tile.Form tile = loops.tile.ifVectorised(work);
    if (tile != null) {
      byRows = null;
      byTiles = byTiles == null ? new StripByTiles(this, tile) : byTiles;
      return byTiles;
    }
    byRows = byRows == null ? new StripByRows(this) : byRows;
    return byRows;
  }

  /** Copies a rectangle of a block into a buffer, conjugated if the block is. */
  void load(Block block, int row, int col, int rows, int cols, Numbers buffer, int at, int pitch) {
    move(true, block, block.index(row, col), rows, cols, buffer, at, pitch);
    if (block.conjugate() && block.dtype().isComplex()) {
      for (int i = 0; i < rows; i++) {
        buffer.conjugate(at + i * pitch, 2 * cols);
      }
    }
  }

  /**
   * Loads rows of a product's right factor into {@link #lines}, {@code pitch} apart. Each complex
   * row is followed by i times itself.
   */
  Numbers loadFactorRows(Block b, int row, int col, int rows, int cols, int pitch) {
    int parts = b.parts();
    load(b, row, col, rows, cols, lines.reserve(rows * parts * pitch), 0, parts * pitch);
    for (int i = 0; parts == 2 && i < rows; i++) {
      lines.timesI(2 * i * pitch, (2 * i + 1) * pitch, 2 * cols);
    }
    return lines;
  }

  /** Returns a copy of the first numbers of a buffer in native memory. It lasts until the next. */
  MemorySegment toNative(Numbers buffer, int count) {
    long bytes = (long) count * buffer.numberBytes();
    if (nativeStage.byteSize() < bytes) {
      nativeStage = Arena.ofAuto().allocate(2 * bytes, 64);
    }
    buffer.write(nativeStage, 0, 0, count);
    return nativeStage;
  }

  /** Returns native memory with any contents, which products leave alone. */
  MemorySegment nativeBand(long bytes) {
    if (nativeBand.byteSize() < bytes) {
      nativeBand = Arena.ofAuto().allocate(bytes + bytes / 8, 64);
    }
    return nativeBand;
  }

  /**
   * Brings rows of a tall, narrow matrix into the cache. A loop that takes several short rows at
   * once zigzags through memory, which the processor does not fetch ahead; so they are first added
   * up in order.
   */
  void fetch(Block a, int row, int rows) {
    int width = a.cols() * a.parts();
    if (a.rows() < FEWEST_FETCHED_ROWS
        || width > LONGEST_SHORT_ROW
        || !a.hasNativeRows()
        || a.rowStride() != a.cols()) {
      return;
    }
    int count = rows * width & -Accumulate.STEP * loops.line;
    Accumulate.Form sum = loops.accumulate(Accumulate.Kind.SUM).ifVectorised(count);
    if (sum != null) {
      long at = a.index(row, 0);
      oldValues.reserve(2 * loops.line).fill(0, 2 * loops.line, 0);
      sum.run(a.data(), at, a.data(), at, oldValues, 0, count);
    }
  }

  /** Copies between blocks of any layouts, through {@link #right}, by the target's columns. */
  void copy(Block source, Block target) {
    Block from = source.transposed();
    for (int col = 0; col < from.cols(); col += STAGE_WIDTH) {
      int cols = Math.min(STAGE_WIDTH, from.cols() - col);
      int pitch = cols * from.parts() + 16;
      right.reserve(from.rows() * pitch);
      load(from, 0, col, from.rows(), cols, right, 0, pitch);
      store(target.transposed(), 0, col, from.rows(), cols, right, 0, pitch);
    }
  }

  /** Copies from a buffer to a rectangle of a block. */
  void store(Block block, int row, int col, int rows, int cols, Numbers buffer, int at, int pitch) {
    move(false, block, block.index(row, col), rows, cols, buffer, at, pitch);
  }

  /**
   * Sets a rectangle of C to alpha times the buffer plus beta times itself, unread if beta is 0.
   */
  void update(
      double alpha,
      Numbers buffer,
      int at,
      int pitch,
      double beta,
      Block c,
      int row,
      int col,
      int rows,
      int cols) {
    int width = cols * c.parts();
    if (c.hasNativeRows() && width >= loops.lanes) {
      WriteRows.Form inPlace =
          (beta == 0 ? loops.writeRows : loops.updateRows).ifVectorised(costOfRows(rows, width));
      if (inPlace != null) {
        long rowStep = (long) c.rowStride() * c.parts();
        inPlace.run(
            alpha, buffer, at, pitch, beta, c.data(), c.index(row, col), rowStep, rows, width);
        return;
      }
    }
    if (alpha == 1 && beta == 0) {
      store(c, row, col, rows, cols, buffer, at, pitch);
      return;
    }
    Update.Form update = loops.update.fastest((long) rows * width);
    int group = Math.clamp(UPDATE_NUMBERS / width, 1, rows);
    oldValues.reserve(group * width);
    for (int first = 0; first < rows; first += group) {
      int count = Math.min(group, rows - first);
      if (beta == 0) {
        // Adding -0 changes no product, not even in its sign.
        oldValues.fill(0, count * width, -0.0);
      } else {
        load(c, row + first, col, count, cols, oldValues, 0, width);
      }
      for (int i = 0; i < count; i++) {
        update.run(
            alpha,
            buffer,
            at + (first + i) * pitch,
            beta == 0 ? 1 : beta,
            oldValues,
            i * width,
            width);
      }
      store(c, row + first, col, count, cols, oldValues, 0, width);
    }
  }

  /**
   * Returns a rectangle of a block as runs in native memory, copied only if it is not that already.
   * The copy lasts until the next.
   */
  Block nativeRows(Block block, int row, int col, int rows, int cols) {
    if (block.hasNativeRows()) {
      return block.part(row, col, rows, cols);
    }
    int width = cols * block.parts();
    move(true, block, block.index(row, col), rows, cols, lines.reserve(rows * width), 0, width);
    MemorySegment copy = toNative(lines, rows * width);
    return new Block(copy, block.dtype(), 0, rows, cols, cols, 1, block.conjugate());
  }

  private void move(
      boolean in, Block block, long first, int rows, int cols, Numbers buffer, int at, int pitch) {
    int parts = block.parts();
    int width = cols * parts;
    long rowStep = (long) block.rowStride() * parts;
    boolean rowsAreRuns = cols == 1 || block.colStride() == 1;
    if (rowsAreRuns && rowStep == width && pitch == width) {
      moveRun(in, block.data(), first, buffer, at, rows * width);
    } else if (rowsAreRuns && width >= SHORTEST_RUN) {
      moveRows(in, block.data(), first, rowStep, buffer, at, pitch, rows, width);
    } else if (Math.abs(block.rowStride()) == 1 && rows * parts >= SHORTEST_RUN) {
      moveColumns(in, block, first, rows, cols, buffer, at, pitch);
    } else {
      long colStep = (long) block.colStride() * parts;
      if (rows > cols) {
        moveSingly(in, block, first, colStep, rowStep, cols, rows, buffer, at, parts, pitch);
      } else {
        moveSingly(in, block, first, rowStep, colStep, rows, cols, buffer, at, pitch, parts);
      }
    }
  }

  /** Moves contiguous columns in bulk through the stage, and transposes them on the heap. */
  private void moveColumns(
      boolean in, Block block, long first, int rows, int cols, Numbers buffer, int at, int pitch) {
    int parts = block.parts();
    Transpose transpose = parts == 1 ? loops.transposeReal : loops.transposeComplex;
    long colStep = (long) block.colStride() * parts;
    boolean upwards = block.rowStride() < 0;
    long lowest = upwards ? first - (long) (rows - 1) * parts : first;
    int start = upwards ? at + (rows - 1) * pitch : at;
    int step = upwards ? -pitch : pitch;
    stage.reserve(STAGE_LINES * STAGE_PITCH);
    for (int i = 0; i < rows; i += STAGE_WIDTH / parts) {
      int height = Math.min(STAGE_WIDTH / parts, rows - i);
      for (int j = 0; j < cols; j += STAGE_LINES) {
        int count = Math.min(STAGE_LINES, cols - j);
        int corner = start + i * step + j * parts;
        if (!in) {
          transpose.copy(buffer, corner, step, stage, 0, STAGE_PITCH, height, count);
        }
        long index = lowest + (long) i * parts + j * colStep;
        moveRows(in, block.data(), index, colStep, stage, 0, STAGE_PITCH, count, height * parts);
        if (in) {
          transpose.copy(stage, 0, STAGE_PITCH, buffer, corner, step, count, height);
        }
      }
    }
  }

  void moveRows(
      boolean in,
      MemorySegment data,
      long first,
      long step,
      Numbers buffer,
      int at,
      int pitch,
      int rows,
      int width) {
    if (in && data.isNative() && width >= loops.lanes && width <= LONGEST_SHORT_ROW) {
      ReadRows.Form read = loops.readRows.ifVectorised(costOfRows(rows, width));
      if (read != null) {
        read.run(data, first, step, buffer, at, pitch, rows, width);
        return;
      }
    }
    for (int i = 0; i < rows; i++) {
      moveRun(in, data, first + i * step, buffer, at + i * pitch, width);
    }
  }

  private static long costOfRows(long rows, int width) {
    return rows * (width + COST_OF_A_RUN);
  }

  private static void moveSingly(
      boolean in,
      Block block,
      long first,
      long lineStride,
      long stride,
      int lineCount,
      int length,
      Numbers buffer,
      int at,
      int lineStep,
      int step) {
    for (int line = 0; line < lineCount; line++) {
      for (int part = 0; part < block.parts(); part++) {
        long index = first + line * lineStride + part;
        if (in) {
          buffer.gather(block.data(), index, stride, at + line * lineStep + part, step, length);
        } else {
          buffer.scatter(block.data(), index, stride, at + line * lineStep + part, step, length);
        }
      }
    }
  }

  private static void moveRun(
      boolean in, MemorySegment data, long index, Numbers buffer, int at, int count) {
    if (in) {
      buffer.read(data, index, at, count);
    } else {
      buffer.write(data, index, at, count);
    }
  }
}
