package org.tornadolinalg.internal.jvm.spectral;

/** The vectors of two solved halves side by side, or as much of them as later merges need. */
interface Basis {
  /** Returns the rows on either side of the split, weighted and added. */
  double[] boundary(double upperWeight, double lowerWeight);

  void rotate(int x, int y, Rotation rotation);

  /**
   * Multiplies the columns that survived deflation by the equation's vectors, with {@code left} by
   * its left ones. The products take the first columns, and the deflated ones that were there move
   * as {@code deflation} says.
   */
  void update(Runner runner, Deflation deflation, SecularEquation equation, boolean left);
}
