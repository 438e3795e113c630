package org.tornadolinalg.internal.jvm.order;

/**
 * Takes a key to its bucket. It is cut from the span between the least and the greatest key, so
 * that no pass is spent on bits that agree.
 */
record Digit(long least, int shift, int buckets) {
  /** Keys are scattered to at most so many bits' worth of places, unless they fit in the cache. */
  private static final int MOST_BITS = 11;

  private static final int CACHED_BITS = 13;

  /** The highest bits of floating numbers have few values, so a shared pass looks at more. */
  private static final int SURVEYED_BITS = 16;

  /** Returns the digit for so many keys on one worker. */
  static Digit forKeys(long least, long greatest, int count) {
    int bits = log2(count);
    return of(least, greatest, bits <= CACHED_BITS ? bits : MOST_BITS);
  }

  /** Returns a digit to count pieces of so many keys by, which may then be {@link #coarsened}. */
  static Digit forSurvey(long least, long greatest, int count) {
    return of(least, greatest, Math.min(SURVEYED_BITS, log2(count) - 1));
  }

  private static Digit of(long least, long greatest, int bits) {
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
    return new Digit(least, shift, (int) ((greatest - least) >>> shift) + 1);
  }

  private static int log2(int count) {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(count);
  }

  int bucketOf(long key) {
    return (int) ((key - least) >>> shift);
  }

  /** Joins neighbouring buckets, in each piece's counts too, until few enough of them have keys. */
  Digit coarsened(int[][] counts) {
    if (mostFilled(counts) <= 1 << MOST_BITS) {
      return this;
    }
    Digit coarser = new Digit(least, shift + 1, Math.ceilDiv(buckets, 2));
    for (int piece = 0; piece < counts.length; piece++) {
      int[] joined = new int[coarser.buckets];
      for (int bucket = 0; bucket < buckets; bucket++) {
        joined[bucket / 2] += counts[piece][bucket];
      }
      counts[piece] = joined;
    }
    return coarser.coarsened(counts);
  }

  private static int mostFilled(int[][] counts) {
    int most = 0;
    for (int[] ofPiece : counts) {
      int filled = 0;
      for (int count : ofPiece) {
        filled += Math.min(count, 1);
      }
      most = Math.max(most, filled);
    }
    return most;
  }
}
