package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Val;

/**
 * The order in which a sweep meets all pairs of columns. Blocks of columns play a round robin; in
 * each step a table has two blocks, and runs through the pairs between them in rounds.
 */
final class Tournament {
  /** Two blocks, or two columns. */
  record Pair(Val first, Val second) {}

  private final Group g;
  private final int block;
  private final Pair blocks;

  /** A sweep's first step also rotates the pairs within each block. */
  private final Val within;

  /** Takes the step and the number of tables as the next scalars. */
  Tournament(Group g, int block, Val table) {
    this.g = g;
    this.block = block;
    Val step = g.intScalar();
    blocks = meeting(step, table, g.intScalar().times(2));
    within = step.equalTo(0);
  }

  /** The players who meet at a table in a round: the last stays seated, and the rest circle. */
  private static Pair meeting(Val round, Val table, Val players) {
    Val circle = players.minus(1);
    Val first = table.equalTo(0).select(circle, round.plus(table).rem(circle));
    return new Pair(first, round.minus(table).plus(circle).rem(circle));
  }

  Val rounds() {
    return within.select(g.integer(2 * block - 1), g.integer(block));
  }

  /** Returns one of a round's pairs, as places among the table's columns. */
  Pair places(Val round, Val pair) {
    Pair any = meeting(round, pair, g.integer(2 * block));
    return new Pair(
        within.select(any.first, pair),
        within.select(any.second, pair.plus(round).and(block - 1).plus(block)));
  }

  /** Returns the column at a place, which may lie past the matrix's last. */
  Val column(Val place) {
    return place
        .lessThan(block)
        .select(blocks.first, blocks.second)
        .times(block)
        .plus(place.and(block - 1));
  }
}
