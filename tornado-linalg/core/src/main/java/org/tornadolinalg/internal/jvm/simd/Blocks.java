package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.spi.Sizes;

/** Views of a {@link Block}, and facts about its layout. */
final class Blocks {
  private Blocks() {}

  /** Returns how many numbers make one element. */
  static int parts(Block block) {
    return Sizes.parts(block.dtype());
  }

  /** Returns the index of the first number of an element. */
  static long index(Block block, int row, int col) {
    return (block.offset() + (long) row * block.rowStride() + (long) col * block.colStride())
        * parts(block);
  }

  /** Returns whether walking along a row takes the shorter steps through memory. */
  static boolean storedByRows(Block block) {
    return block.rows() == 1
        || (block.cols() > 1 && Math.abs(block.colStride()) <= Math.abs(block.rowStride()));
  }

  /** Returns whether each row is one run of native memory, which routines can read in place. */
  static boolean hasNativeRows(Block block) {
    return block.colStride() == 1 && block.data().isNative();
  }

  static Block transposed(Block b) {
    return new Block(
        b.data(),
        b.dtype(),
        b.offset(),
        b.cols(),
        b.rows(),
        b.colStride(),
        b.rowStride(),
        b.conjugated());
  }

  static Block conjugatedIf(boolean flip, Block b) {
    return flip
        ? new Block(
            b.data(),
            b.dtype(),
            b.offset(),
            b.rows(),
            b.cols(),
            b.rowStride(),
            b.colStride(),
            !b.conjugated())
        : b;
  }

  static Block slice(Block b, int row, int col, int rows, int cols) {
    int offset = b.offset() + row * b.rowStride() + col * b.colStride();
    return new Block(
        b.data(), b.dtype(), offset, rows, cols, b.rowStride(), b.colStride(), b.conjugated());
  }

  /** Returns where piece {@code index} starts when {@code length} is cut into even pieces. */
  static int cut(int length, int pieces, int index) {
    return (int) ((long) length * index / pieces);
  }

  static int roundUp(int value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }
}
