package org.tornadolinalg.internal.jvm.loops;

/** Adds to {@code y}, one after the other, rows of {@code x}, each times its weight and a sign. */
public final class AddRows extends Loop<AddRows.Form> {
  /** So many running sums keep the arithmetic units busy. */
  private static final int VECTORS = 8;

  /** The weights lie {@code step} apart, and the rows {@code pitch}. */
  @FunctionalInterface
  public interface Form {
    void run(
        int terms,
        double sign,
        Numbers weights,
        int weightsAt,
        int step,
        Numbers x,
        int xAt,
        int pitch,
        Numbers y,
        int yAt,
        int count);
  }

  private record Operands(
      Index terms, Value sign, Memory weights, Index step, Memory x, Index pitch, Memory y) {}

  AddRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Operands o =
        new Operands(
            k.index(), k.number(), k.memory(), k.index(), k.memory(), k.index(), k.memory());
    Index count = k.index();
    Index done = band(k, o, Index.ZERO, count, VECTORS, k.lanes);
    if (k.lanes > 1) {
      done = band(k, o, done, count, precision.line / k.lanes, k.lanes);
    }
    band(k, o, done, count, 1, 1);
  }

  /** Goes on as far as it can with some vectors at a time, and returns how far that is. */
  private static Index band(
      LoopCode k, Operands o, Index start, Index count, int vectors, int lanes) {
    Index end = k.roundedDown(count, vectors * lanes);
    k.loop(
        start,
        end,
        vectors * lanes,
        i -> {
          Value[] sums = new Value[vectors];
          for (int j = 0; j < vectors; j++) {
            sums[j] = k.load(o.y.plus(i).plus(j * lanes), lanes);
          }
          k.loop(
              o.terms,
              t -> {
                Value weight = k.times(k.load(o.weights.plus(k.product(t, o.step)), 1), o.sign);
                Memory row = o.x.plus(i).plus(k.product(t, o.pitch));
                for (int j = 0; j < vectors; j++) {
                  k.addProduct(sums[j], weight, k.load(row.plus(j * lanes), lanes));
                }
              });
          for (int j = 0; j < vectors; j++) {
            k.store(o.y.plus(i).plus(j * lanes), sums[j]);
          }
        });
    return end;
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(
        d.few() * d.few() / 2, 1, d.x, 0, 1, d.x, d.few(), 64, d.y, d.few(), 3 * d.count() / 2);
  }
}
