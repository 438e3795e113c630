package org.tornadolinalg;

/** The direction along which a matrix is reduced or scanned. */
public enum Axis {
  /** Down each column: NumPy's axis 0. A reduction gives one value for each column. */
  DOWN,
  /** Across each row: NumPy's axis 1. A reduction gives one value for each row. */
  ACROSS
}
