package org.tornadolinalg;

/** Evenly spaced indices, for slicing. No index is clamped or counted from the end. */
public final class Range {
  private static final Range ALL = new Range(0, 0, 1, true);

  private final int from;
  private final int to;
  private final int step;
  private final boolean whole;

  private Range(int from, int to, int step, boolean whole) {
    this.from = from;
    this.to = to;
    this.step = step;
    this.whole = whole;
  }

  /** Returns every index of a dimension. */
  public static Range all() {
    return ALL;
  }

  /** Returns {@code from}, {@code from + 1}, … below {@code to}. */
  public static Range of(int from, int to) {
    return of(from, to, 1);
  }

  /**
   * Returns {@code from}, {@code from + step}, … short of {@code to}. With a negative step it
   * counts down, and {@code to} may be -1.
   *
   * @throws InvalidArgumentException if the step is 0, or leads away from {@code to}
   */
  public static Range of(int from, int to, int step) {
    if (step == 0 || ((long) to - from) * step < 0) {
      throw new InvalidArgumentException(
          "a step of %d does not lead from %d to %d".formatted(step, from, to));
    }
    return new Range(from, to, step, false);
  }

  int first() {
    return from;
  }

  int step() {
    return step;
  }

  /** Returns how many indices there are in a dimension of the given length. */
  int count(int length) {
    if (whole) {
      return length;
    }
    long count = Math.ceilDiv((long) to - from, step);
    long last = from + (count - 1) * step;
    boolean inside =
        count == 0
            ? from >= -1 && from <= length
            : Math.min(from, last) >= 0 && Math.max(from, last) < length;
    if (!inside) {
      throw new IndexException("the range " + this + " is outside a dimension of length " + length);
    }
    return (int) count;
  }

  @Override
  public String toString() {
    return whole ? "all" : from + " to " + to + (step == 1 ? "" : " by " + step);
  }
}
