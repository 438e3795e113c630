package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** As {@link AddRows} with four terms, straight from native memory. */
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
        int count);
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
    Value[] factors = new Value[4];
    for (int t = 0; t < 4; t++) {
      factors[t] = k.load(weights.plus(step.times(t)), 1);
    }
    k.sweep(
        k.index(),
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
    form.run(d.x, 0, 1, d.source, d.few(), d.trips(), d.y, d.few(), d.count());
  }
}
