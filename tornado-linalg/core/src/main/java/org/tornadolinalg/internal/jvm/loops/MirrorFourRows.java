package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/**
 * {@link FoldFourRows} and {@link AddFourRows} in one pass over the rows, which is how half of a
 * symmetric matrix stands for the whole.
 */
public final class MirrorFourRows extends Loop<MirrorFourRows.Form> {
  /**
   * Folds groups of rows with x, and adds them to y. The positions of rows, x and y are their ends.
   * The first group takes at least {@code length} numbers, in whole lines, and each after it {@code
   * shorter} fewer.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment rows,
        long at,
        long pitch,
        Numbers x,
        int xAt,
        Numbers sums,
        int sumsAt,
        Numbers weights,
        int weightsAt,
        Numbers y,
        int yAt,
        int length,
        int shorter,
        int groups);
  }

  private final boolean forShortRows;

  MirrorFourRows(Precision precision, boolean forShortRows) {
    super(precision, Form.class);
    this.forShortRows = forShortRows;
  }

  @Override
  void write(LoopCode k) {
    Memory rows = k.memory();
    Index pitch = k.index();
    Memory x = k.memory();
    Memory totals = k.memory();
    Memory weights = k.memory();
    Memory y = k.memory();
    Index length = k.index();
    Index shorter = k.index();
    Index groups = k.index();
    int line = precision.line;
    new ShortLoops(k, groups)
        .loop(
            groups,
            g -> {
              Index count =
                  k.roundedDown(length.plus(k.product(g, shorter).times(-1)).plus(line - 1), line);
              Index back = count.times(-1);
              writeGroup(
                  k,
                  rows.plus(k.product(g, pitch.times(4))).plus(back),
                  pitch,
                  x.plus(back),
                  totals.plus(g.times(4 * line)),
                  weights.plus(g.times(4)),
                  y.plus(back),
                  count);
            });
  }

  private void writeGroup(
      LoopCode k,
      Memory rows,
      Index pitch,
      Memory x,
      Memory totals,
      Memory weights,
      Memory y,
      Index count) {
    Value[] factors = new Value[4];
    for (int row = 0; row < 4; row++) {
      factors[row] = k.load(weights.plus(row), 1);
    }
    Value[] shared = new Value[2];
    k.foldFourRows(
        totals,
        precision.line,
        count,
        forShortRows,
        (running, row, i) -> {
          if (row == 0) {
            shared[0] = k.load(x.plus(i), k.lanes);
            shared[1] = k.load(y.plus(i), k.lanes);
          }
          Value entry = k.load(rows.plus(pitch.times(row)).plus(i), k.lanes);
          k.addProduct(shared[1], factors[row], entry);
          if (row == 3) {
            k.store(y.plus(i), shared[1]);
          }
          return k.addProduct(running, entry, shared[0]);
        });
  }

  @Override
  void drill(Form form, Drill d) {
    int count = d.trips() * precision.line;
    form.run(
        d.source, 200, d.trips(), d.x, 200, d.y, 0, d.x, 0, d.y, 1000, count, 4, 1 + d.few() / 2);
  }
}
