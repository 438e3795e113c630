package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/**
 * For each of four rows in native memory, adds the products {@code x[i]·y[i]} in turn to that row's
 * running sum number {@code i} modulo {@link Precision#line}. Four streams keep memory busier than
 * one.
 */
public final class FoldFourRows extends Loop<FoldFourRows.Form> {
  /** The running sums of the rows follow each other, as do the groups of four rows. */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment x,
        long xAt,
        long pitch,
        Numbers y,
        int yAt,
        Numbers sums,
        int sumsAt,
        int count,
        int groups);
  }

  FoldFourRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory x = k.memory();
    Index pitch = k.index();
    Memory y = k.memory();
    Memory totals = k.memory();
    Index count = k.index();
    Index groups = k.index();
    new ShortLoops(k, groups)
        .loop(
            groups,
            g ->
                writeGroup(
                    k,
                    x.plus(k.product(g, pitch.times(4))),
                    pitch,
                    y,
                    totals.plus(g.times(4 * precision.line)),
                    count));
  }

  private void writeGroup(LoopCode k, Memory x, Index pitch, Memory y, Memory totals, Index count) {
    int sums = precision.line;
    Index whole = k.roundedDown(count, sums);
    Value[] shared = new Value[1];
    k.foldFourRows(
        totals,
        sums,
        whole,
        false,
        (running, row, i) -> {
          shared[0] = row == 0 ? k.load(y.plus(i), k.lanes) : shared[0];
          Value entry = k.load(x.plus(pitch.times(row)).plus(i), k.lanes);
          return k.addProduct(running, entry, shared[0]);
        });
    k.loop(
        count.plus(whole.times(-1)),
        i -> {
          Value factor = k.load(y.plus(whole).plus(i), 1);
          for (int row = 0; row < 4; row++) {
            Memory total = totals.plus(i).plus(row * sums);
            Value entry = k.load(x.plus(pitch.times(row)).plus(whole).plus(i), 1);
            k.store(total, k.addProduct(k.load(total, 1), entry, factor));
          }
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.source, d.few(), d.trips(), d.x, d.few(), d.y, 0, d.count(), 1 + d.few() / 2);
  }
}
