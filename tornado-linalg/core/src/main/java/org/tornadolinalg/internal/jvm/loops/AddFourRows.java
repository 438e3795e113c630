package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** As {@link AddRows} with groups of four terms, straight from native memory. */
public final class AddFourRows extends Loop<AddFourRows.Form> {
  /** The weights lie {@code step} apart, and the rows {@code pitch}. */
  @FunctionalInterface
  public interface Form {
    void run(
        Numbers weights,
        int weightsAt,
        int step,
        MemorySegment x,
        long xAt,
        long pitch,
        Numbers y,
        int yAt,
        int count,
        int groups);
  }

  AddFourRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory weights = k.memory();
    Index step = k.index();
    Memory x = k.memory();
    Index pitch = k.index();
    Memory y = k.memory();
    Index count = k.index();
    Index groups = k.index();
    new ShortLoops(k, groups)
        .loop(
            groups,
            g ->
                writeGroup(
                    k,
                    weights.plus(k.product(g, step.times(4))),
                    step,
                    x.plus(k.product(g, pitch.times(4))),
                    pitch,
                    y,
                    count));
  }

  private static void writeGroup(
      LoopCode k, Memory weights, Index step, Memory x, Index pitch, Memory y, Index count) {
    Value[] factors = new Value[4];
    for (int t = 0; t < 4; t++) {
      factors[t] = k.load(weights.plus(step.times(t)), 1);
    }
    k.sweep(
        count,
        (i, lanes) -> {
          Value sum = k.load(y.plus(i), lanes);
          for (int t = 0; t < 4; t++) {
            k.addProduct(sum, factors[t], k.load(x.plus(pitch.times(t)).plus(i), lanes));
          }
          k.store(y.plus(i), sum);
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.x, 0, 1, d.source, d.few(), d.trips(), d.y, d.few(), d.count(), 1 + d.few() / 2);
  }
}
