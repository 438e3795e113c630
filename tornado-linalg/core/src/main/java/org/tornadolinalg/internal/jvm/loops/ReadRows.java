package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** Copies short rows from native memory, for which a bulk copy takes too long to start. */
public final class ReadRows extends Loop<ReadRows.Form> {
  /** The rows are at least one vector wide. */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment source,
        long from,
        long sourcePitch,
        Numbers target,
        int to,
        int targetPitch,
        int rows,
        int width);
  }

  ReadRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory source = k.memory();
    Index sourcePitch = k.index();
    Memory target = k.memory();
    Index targetPitch = k.index();
    Index rows = k.index();
    Index width = k.index();
    k.loop(
        rows,
        row -> {
          Memory from = source.plus(k.product(row, sourcePitch));
          Memory to = target.plus(k.product(row, targetPitch));
          k.fillByVectors(to, width, i -> k.load(from.plus(i), k.lanes));
        });
  }

  @Override
  void drill(Form form, Drill d) {
    int width = d.count() + precision.lanes;
    form.run(d.source, d.few(), width, d.y, d.few(), width, 1 + d.few() / 2, width);
  }
}
