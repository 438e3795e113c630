package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** Packs B for tiles: deals four rows out to panels that are one tile wide. */
public final class Spread extends Loop<Spread.Form> {
  public static final int ROWS = 4;

  /** In a panel the rows land {@code rowStep} apart. */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment source,
        long from,
        long pitch,
        MemorySegment target,
        long to,
        long rowStep,
        long panelStep,
        int panels);
  }

  private final int cols;

  Spread(Precision precision, int cols) {
    super(precision, Form.class);
    this.cols = cols;
  }

  @Override
  void write(LoopCode k) {
    Memory source = k.memory();
    Index pitch = k.index();
    Memory target = k.memory();
    Index rowStep = k.index();
    Index panelStep = k.index();
    k.loop(
        k.index(),
        panel -> {
          Memory from = source.plus(panel.times(cols));
          Memory to = target.plus(k.product(panel, panelStep));
          for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < cols; j += k.lanes) {
              Value piece = k.load(from.plus(pitch.times(i)).plus(j), k.lanes);
              k.store(to.plus(rowStep.times(i)).plus(j), piece);
            }
          }
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.source, d.few(), d.few(), d.target, 0, cols, cols, d.trips());
  }
}
