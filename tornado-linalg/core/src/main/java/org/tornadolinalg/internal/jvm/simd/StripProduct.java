package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * A way to multiply a few rows of packed A by a block of B. Every way adds the terms of an entry in
 * their order, so all give the same bits.
 */
interface StripProduct {
  /** Returns the height of a strip. */
  int rows();

  /** Returns how many numbers wide a block of B may be, if it is {@code depth} numbers deep. */
  int mostWidth(int depth);

  /** Takes the block of B for the strips that follow. A complex row is followed by i times it. */
  void pack(Block b);

  /** Computes at least the numbers {@code from … to - 1} of each row of a strip. */
  void multiply(Numbers a, int aAt, int from, int to);

  /** Adds a rectangle of the strip to C, as {@link Workspace#update} does. */
  void addTo(
      double alpha,
      int firstRow,
      int from,
      double beta,
      Block c,
      int row,
      int col,
      int rows,
      int cols);

  /** Returns the multiple of numbers at which {@link #multiplyInto} may start. */
  default int alignment() {
    return 2;
  }

  /**
   * Does {@link #multiply} and {@link #addTo} in one, for all rows and as far as it can, and
   * returns how far that is. The block of B starts at column {@code col} of C.
   */
  default int multiplyInto(
      double alpha, Numbers a, int aAt, int from, int to, double beta, Block c, int row, int col) {
    return from;
  }
}
