package org.tornadolinalg;

/** An end of a real spectrum, by value and not by magnitude. */
public enum Extreme {
  /** The lowest eigenvalues, the most negative included. */
  SMALLEST,
  /** The highest eigenvalues. */
  LARGEST
}
