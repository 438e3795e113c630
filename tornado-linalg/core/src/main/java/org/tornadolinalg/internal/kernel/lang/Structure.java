package org.tornadolinalg.internal.kernel.lang;

/** Which entries of a matrix are stored, and what the others are. */
public enum Structure {
  GENERAL,
  DIAGONAL,
  UPPER,
  LOWER,
  UNIT_UPPER,
  UNIT_LOWER,
  /** The upper half is stored, and the lower is its conjugate. The diagonal counts as real. */
  HERMITIAN_UPPER,
  /** The lower half is stored, and the upper is its conjugate. The diagonal counts as real. */
  HERMITIAN_LOWER,
  /** Nothing is stored: entries are computed from other matrices. */
  COMPUTED;

  /** Returns the structure of the transpose. */
  public Structure transposed() {
    return switch (this) {
      case UPPER -> LOWER;
      case LOWER -> UPPER;
      case UNIT_UPPER -> UNIT_LOWER;
      case UNIT_LOWER -> UNIT_UPPER;
      case HERMITIAN_UPPER -> HERMITIAN_LOWER;
      case HERMITIAN_LOWER -> HERMITIAN_UPPER;
      default -> this;
    };
  }

  /** Returns whether one half is zero and the other stored. */
  public boolean isTriangular() {
    return this == UPPER || this == LOWER || hasUnitDiagonal();
  }

  /** Returns whether the diagonal is ones that are not stored. */
  public boolean hasUnitDiagonal() {
    return this == UNIT_UPPER || this == UNIT_LOWER;
  }

  /** Returns whether one half mirrors the other. */
  public boolean isHermitian() {
    return this == HERMITIAN_UPPER || this == HERMITIAN_LOWER;
  }

  /** Returns whether the stored half is the upper one. */
  public boolean storesUpper() {
    return this == UPPER || this == UNIT_UPPER || this == HERMITIAN_UPPER;
  }
}
