package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/**
 * For each of four rows in native memory, adds the products {@code x[i]·y[i]} in turn to that row's
 * running sum number {@code i} modulo {@link #sums}. Four streams keep memory busier than one.
 */
public final class FoldFourRows extends Loop<FoldFourRows.Form> {
  /** The widest vector. It is the same on every machine, as it fixes the order of additions. */
  private static final int SUM_BYTES = 64;

  /** The running sums of the rows follow each other. */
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
        int count);
  }

  /** The number of running sums of a row. */
  public final int sums;

  FoldFourRows(Precision precision) {
    super(precision, Form.class);
    sums = SUM_BYTES / (precision.single ? Float.BYTES : Double.BYTES);
  }

  @Override
  void write(LoopCode k) {
    Memory x = k.memory();
    Index pitch = k.index();
    Memory y = k.memory();
    Memory totals = k.memory();
    Index count = k.index();
    Index whole = k.roundedDown(count, sums);
    int vectors = Math.min(2, sums / k.lanes);
    k.loop(
        Index.ZERO,
        Index.of(sums),
        vectors * k.lanes,
        first -> {
          Value[] running = new Value[4 * vectors];
          for (int n = 0; n < running.length; n++) {
            running[n] = k.load(totals.plus(first).plus(n % 4 * sums + n / 4 * k.lanes), k.lanes);
          }
          k.loop(
              first,
              whole,
              sums,
              i -> {
                for (int j = 0; j < vectors; j++) {
                  Index at = i.plus(j * k.lanes);
                  Value factor = k.load(y.plus(at), k.lanes);
                  for (int row = 0; row < 4; row++) {
                    Value entry = k.load(x.plus(pitch.times(row)).plus(at), k.lanes);
                    k.addProduct(running[4 * j + row], entry, factor);
                  }
                }
              });
          for (int n = 0; n < running.length; n++) {
            k.store(totals.plus(first).plus(n % 4 * sums + n / 4 * k.lanes), running[n]);
          }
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
    form.run(d.source, d.few(), d.trips(), d.x, d.few(), d.y, 0, d.count());
  }
}
