package org.tornadolinalg;

/** A half of a square matrix, its diagonal included. */
public enum Triangle {
  /** The entries on and above the diagonal. */
  UPPER,
  /** The entries on and below the diagonal. */
  LOWER
}
