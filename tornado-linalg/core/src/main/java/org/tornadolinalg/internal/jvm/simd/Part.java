package org.tornadolinalg.internal.jvm.simd;

/** The part of C that a product sets. The rest is left as it is. */
enum Part {
  ALL,
  LOWER,
  UPPER;

  Part transposed() {
    return this == ALL ? ALL : this == LOWER ? UPPER : LOWER;
  }

  /** Returns the first column of a row that belongs to this part, no less than {@code from}. */
  int start(int row, int from) {
    return this == UPPER ? Math.max(from, row) : from;
  }

  /** Returns the end of the columns of a row that belong to this part, no more than {@code to}. */
  int end(int row, int to) {
    return this == LOWER ? Math.min(to, row + 1) : to;
  }
}
