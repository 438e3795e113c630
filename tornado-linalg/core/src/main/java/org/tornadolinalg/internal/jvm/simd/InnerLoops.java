package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.MemorySegment;

/**
 * The innermost loops for one precision. The plain and the vector implementation round in the same
 * order, at every vector width, so a caller may switch between them at any call.
 */
interface InnerLoops {
  /** The most numbers along the inner dimension of one {@link #multiplyTile}. */
  int DEPTH = 256;

  /** The distance between rows of packed A: a constant for the JIT, and no power of two. */
  int A_PITCH = DEPTH + 16;

  /** The most numbers in a row of the strip that {@link #multiplyTile} writes. */
  int STRIP_WIDTH = 1024;

  /** The distance between rows of the strip. */
  int STRIP_PITCH = STRIP_WIDTH + 48;

  /** The size of the lanes of one row in {@link #foldFourRows}. */
  int LANE_BYTES = 32;

  /** Returns the height of a tile. */
  int tileRows();

  /** Returns the width of a tile, which is even. */
  int tileCols();

  /**
   * Sets a tile of the strip to the product of {@link #tileRows} rows of packed A and a panel of B,
   * whose {@code depth} rows of {@link #tileCols} numbers are contiguous.
   */
  void multiplyTile(int depth, Numbers a, int aAt, Numbers b, int bAt, Numbers strip, int stripAt);

  /** Copies {@code pieces} consecutive runs of {@link #tileCols} numbers to {@code step} apart. */
  void spread(Numbers source, int from, Numbers target, int to, int step, int pieces);

  /** As {@link #spread} for four rows of native memory, which land {@code rowStep} apart. */
  void spreadFourRows(
      MemorySegment x,
      long xAt,
      long pitch,
      Numbers target,
      int to,
      int rowStep,
      int step,
      int pieces);

  /**
   * Copies element (i, j) of the source to (j, i) of the target. An element is {@code parts}
   * numbers, and a pitch is the distance between rows, of either sign.
   */
  void transpose(
      Numbers source,
      int from,
      int sourcePitch,
      Numbers target,
      int to,
      int targetPitch,
      int rows,
      int cols,
      int parts);

  /** Sets {@code y = alpha·x + beta·y}. */
  void update(double alpha, Numbers x, int xAt, double beta, Numbers y, int yAt, int count);

  /** As {@link #update}, with y in native memory. */
  void updateInPlace(
      double alpha, Numbers x, int xAt, double beta, MemorySegment y, long yAt, int count);

  /** Sets {@code y = x / divisor}. */
  void divide(Numbers x, int xAt, double divisor, Numbers y, int yAt, int count);

  /**
   * Adds to {@code y}, one after the other, {@code terms} rows of {@code x} that lie {@code pitch}
   * apart, each times its weight. The weights lie {@code step} apart.
   */
  void addRows(
      int terms,
      Numbers weights,
      int weightsAt,
      int step,
      Numbers x,
      int xAt,
      int pitch,
      Numbers y,
      int yAt,
      int count);

  /** As {@link #addRows} with four terms, straight from native memory. */
  void addFourRows(
      Numbers weights,
      int weightsAt,
      int step,
      MemorySegment x,
      long xAt,
      long pitch,
      Numbers y,
      int yAt,
      int count);

  /**
   * For each of four rows of {@code x}, in native memory, adds the products {@code x[i]·y[i]} in
   * turn to that row's lane {@code i} modulo the number of lanes. Four streams keep memory busier
   * than one.
   */
  void foldFourRows(
      MemorySegment x, long xAt, long pitch, Numbers y, int yAt, int count, Numbers lanes);
}
