package org.tornadolinalg.io;

/** Counts things of one kind, so that a million of them make one note. */
final class Tally {
  private long count;
  private long firstLine;

  void add(long line) {
    if (count++ == 0) {
      firstLine = line;
    }
  }

  long count() {
    return count;
  }

  long firstLine() {
    return firstLine;
  }

  /** Returns the end of a note about the first. */
  String others() {
    return count > 1 ? ", and " + (count - 1) + " more" : "";
  }
}
