package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** Exchanges two runs of native memory. */
public final class Swap extends Loop<Swap.Form> {
  /** The second run starts {@code distance} numbers after the first. */
  @FunctionalInterface
  public interface Form {
    void run(MemorySegment data, long at, long distance, int count);
  }

  Swap(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory first = k.memory();
    Memory second = first.plus(k.index());
    k.sweep(
        k.index(),
        (i, lanes) -> {
          Value held = k.load(first.plus(i), lanes);
          k.store(first.plus(i), k.load(second.plus(i), lanes));
          k.store(second.plus(i), held);
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.target, d.few(), Drill.ROOM / 2, d.count());
  }
}
