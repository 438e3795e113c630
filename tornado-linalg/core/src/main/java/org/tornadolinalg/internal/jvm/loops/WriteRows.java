package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** Sets rows in native memory to {@code alpha·x + beta·y}, where they lie. */
public final class WriteRows extends Loop<WriteRows.Form> {
  /** The rows are at least one vector wide. */
  @FunctionalInterface
  public interface Form {
    void run(
        double alpha,
        Numbers x,
        int xAt,
        int xPitch,
        double beta,
        MemorySegment y,
        long yAt,
        long yPitch,
        int rows,
        int width);
  }

  /** If not, the rows are set to {@code alpha·x}, unread. */
  private final boolean adds;

  WriteRows(Precision precision, boolean adds) {
    super(precision, Form.class);
    this.adds = adds;
  }

  @Override
  void write(LoopCode k) {
    Value alpha = k.number();
    Memory x = k.memory();
    Index xPitch = k.index();
    Value beta = k.number();
    Memory y = k.memory();
    Index yPitch = k.index();
    Index rows = k.index();
    Index width = k.index();
    k.loop(
        rows,
        row -> {
          Memory from = x.plus(k.product(row, xPitch));
          Memory to = y.plus(k.product(row, yPitch));
          k.fillByVectors(
              to,
              width,
              i -> {
                Value term = k.load(from.plus(i), k.lanes);
                return adds
                    ? k.addProduct(k.times(k.load(to.plus(i), k.lanes), beta), alpha, term)
                    : k.times(term, alpha);
              });
        });
  }

  @Override
  void drill(Form form, Drill d) {
    int width = d.count() + precision.lanes;
    form.run(1, d.x, d.few(), width, 1, d.target, d.few(), width, 1 + d.few() / 2, width);
  }
}
