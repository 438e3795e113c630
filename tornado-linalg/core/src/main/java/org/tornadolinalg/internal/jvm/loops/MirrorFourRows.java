package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/**
 * {@link FoldFourRows} and {@link AddFourRows} in one pass over the rows, which is how half of a
 * symmetric matrix stands for the whole.
 */
public final class MirrorFourRows extends Loop<MirrorFourRows.Form> {
  /** Folds the rows with x, and adds them to y. The count is a multiple of a row's running sums. */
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
        int count);
  }

  MirrorFourRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory rows = k.memory();
    Index pitch = k.index();
    Memory x = k.memory();
    Memory totals = k.memory();
    Memory weights = k.memory();
    Memory y = k.memory();
    Value[] factors = new Value[4];
    for (int row = 0; row < 4; row++) {
      factors[row] = k.load(weights.plus(row), 1);
    }
    Value[] shared = new Value[2];
    k.foldFourRows(
        totals,
        precision.line,
        k.index(),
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
    form.run(d.source, d.few(), d.trips(), d.x, d.few(), d.y, 0, d.x, 0, d.y, 100, count);
  }
}
