package org.tornadolinalg.internal.ops.reduce;

import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Val;

/** A group's own part of a {@link Tiling}, inside a kernel. */
final class Tile {
  /** Entries are combined in runs of at most this many, so that rounding errors stay small. */
  static final int RUN = 64;

  final Val group;

  final Val firstLine;
  final Val endLine;

  /** The lines that the group works on at once. */
  final Val lines;

  final Val lanes;
  final Val laneBits;

  /** The number of this group's chunk within its lines. */
  final Val chunk;

  final Val from;
  final Val to;

  private final Group g;
  private final Val adjacent;
  private final Val sweep;

  /** Takes the scalars that {@link Tiling#bind} gives. */
  Tile(Group g) {
    this.g = g;
    group = g.numberInPieces();
    Val lineCount = g.intScalar();
    Val length = g.intScalar();
    adjacent = g.intScalar().equalTo(1);
    lines = g.intScalar();
    laneBits = g.intScalar();
    Val span = g.intScalar();
    Val chunkLength = g.intScalar();
    Val chunks = g.intScalar();
    sweep = g.intScalar();
    lanes = isSerial() ? g.integer(1) : g.integer(1).shiftLeft(laneBits);
    firstLine = group.div(chunks).times(span);
    endLine = firstLine.plus(span).min(lineCount);
    chunk = group.rem(chunks);
    from = chunk.times(chunkLength);
    to = from.plus(chunkLength).min(length);
  }

  /** Returns whether the group is one item, which then has one lane and walks along memory. */
  boolean isSerial() {
    return g.size() == 1;
  }

  /** Returns how many of the lines that it works on at once exist. */
  Val height() {
    return endLine.minus(firstLine).min(lines);
  }

  /** Returns an item's line within the group, such that neighbours read neighbouring addresses. */
  Val lineOf(Val item) {
    return adjacent.select(item.and(lines.minus(1)), item.shiftRight(laneBits));
  }

  /** Returns the lane that goes with {@link #lineOf}. */
  Val laneOf(Val item) {
    return adjacent.select(item.div(lines), item.and(lanes.minus(1)));
  }

  /** Some positions of one line of the group. */
  interface Stretch {
    void visit(Val line, Val from, Val to);
  }

  /** Has a lone item visit the whole tile in the order of memory, each line from start to end. */
  void walk(Stretch stretch) {
    Val height = height();
    g.loop(
        from,
        to,
        sweep,
        start -> {
          Val end = start.plus(sweep).min(to);
          g.loop(height, line -> stretch.visit(line, start, end));
        });
  }
}
