package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.tornadolinalg.internal.jvm.threads.Workers;

/**
 * One worker's buffers for one precision, and the copies between them and blocks of any layout. In
 * a buffer a rectangle is stored by rows, {@code pitch} numbers apart.
 */
final class Workspace {
  /** A run of fewer numbers is copied faster one by one than in bulk. */
  private static final int SHORTEST_RUN = 4;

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

  private final Precision precision;
  private final Numbers stage;
  private final Numbers oldValues;
  private MemorySegment nativeStage = MemorySegment.NULL;

  Workspace(Precision precision, Workers workers) {
    this.workers = workers;
    this.precision = precision;
    left = new Numbers(precision.single, 0);
    right = new Numbers(precision.single, 0);
    result = new Numbers(precision.single, 0);
    lines = new Numbers(precision.single, 0);
    stage = new Numbers(precision.single, 0);
    oldValues = new Numbers(precision.single, 0);
  }

  InnerLoops routines() {
    return precision.routines();
  }

  /** Returns whether to work on a block where it lies. Cold code is faster through bulk copies. */
  boolean worksInPlace(Block block) {
    return Blocks.hasNativeRows(block) && precision.isWarm();
  }

  /** Copies a rectangle of a block into a buffer, conjugated if the block is. */
  void load(Block block, int row, int col, int rows, int cols, Numbers buffer, int at, int pitch) {
    move(true, block, Blocks.index(block, row, col), rows, cols, buffer, at, pitch);
    if (block.conjugated() && block.dtype().isComplex()) {
      for (int i = 0; i < rows; i++) {
        buffer.conjugate(at + i * pitch, 2 * cols);
      }
    }
  }

  /** Copies from a buffer to a rectangle of a block. */
  void store(Block block, int row, int col, int rows, int cols, Numbers buffer, int at, int pitch) {
    move(false, block, Blocks.index(block, row, col), rows, cols, buffer, at, pitch);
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
    if (alpha == 1 && beta == 0) {
      store(c, row, col, rows, cols, buffer, at, pitch);
      return;
    }
    InnerLoops routines = routines();
    int width = cols * Blocks.parts(c);
    if (beta != 0 && worksInPlace(c)) {
      for (int i = 0; i < rows; i++) {
        routines.updateInPlace(
            alpha, buffer, at + i * pitch, beta, c.data(), Blocks.index(c, row + i, col), width);
      }
      return;
    }
    int group = Math.clamp(UPDATE_NUMBERS / width, 1, rows);
    oldValues.reserve(group * width);
    for (int first = 0; first < rows; first += group) {
      int count = Math.min(group, rows - first);
      if (beta == 0) {
        oldValues.fill(0, count * width, 0);
      } else {
        load(c, row + first, col, count, cols, oldValues, 0, width);
      }
      for (int i = 0; i < count; i++) {
        routines.update(alpha, buffer, at + (first + i) * pitch, beta, oldValues, i * width, width);
      }
      store(c, row + first, col, count, cols, oldValues, 0, width);
    }
  }

  /**
   * Returns a rectangle of a block as runs in native memory, copied only if it is not that already.
   * The copy lasts until the next.
   */
  Block nativeRows(Block block, int row, int col, int rows, int cols) {
    if (Blocks.hasNativeRows(block)) {
      return Blocks.slice(block, row, col, rows, cols);
    }
    int width = cols * Blocks.parts(block);
    long bytes = (long) rows * width * lines.numberBytes();
    if (nativeStage.byteSize() < bytes) {
      nativeStage = Arena.ofAuto().allocate(2 * bytes, Double.BYTES);
    }
    move(
        true,
        block,
        Blocks.index(block, row, col),
        rows,
        cols,
        lines.reserve(rows * width),
        0,
        width);
    lines.write(nativeStage, 0, 0, rows * width);
    return new Block(nativeStage, block.dtype(), 0, rows, cols, cols, 1, block.conjugated());
  }

  private void move(
      boolean in, Block block, long first, int rows, int cols, Numbers buffer, int at, int pitch) {
    int parts = Blocks.parts(block);
    int width = cols * parts;
    long rowStep = (long) block.rowStride() * parts;
    boolean rowsAreRuns = cols == 1 || block.colStride() == 1;
    if (rowsAreRuns && rowStep == width && pitch == width) {
      moveRun(in, block.data(), first, buffer, at, rows * width);
    } else if (rowsAreRuns && width >= SHORTEST_RUN) {
      for (int i = 0; i < rows; i++) {
        moveRun(in, block.data(), first + i * rowStep, buffer, at + i * pitch, width);
      }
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
    InnerLoops routines = routines();
    int parts = Blocks.parts(block);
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
          routines.transpose(buffer, corner, step, stage, 0, STAGE_PITCH, height, count, parts);
        }
        for (int line = 0; line < count; line++) {
          long index = lowest + (long) i * parts + (j + line) * colStep;
          moveRun(in, block.data(), index, stage, line * STAGE_PITCH, height * parts);
        }
        if (in) {
          routines.transpose(stage, 0, STAGE_PITCH, buffer, corner, step, count, height, parts);
        }
      }
    }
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
      for (int part = 0; part < Blocks.parts(block); part++) {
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
