package org.tornadolinalg.internal.jvm.loops;

import java.util.Arrays;

/**
 * Subtracts from each row of {@code y}, one after the other, rows of {@code x} times that row's
 * weights. It is a matrix product for operands that stay in the cache, so nothing is packed; and as
 * each entry meets its terms in turn, a result does not depend on how the work is cut.
 */
public final class SubtractRows extends Loop<SubtractRows.Form> {
  public static final int ROWS = 4;

  /**
   * The weights of a row are neighbours. It goes on to a multiple of {@link #ROWS} rows, and count
   * is a multiple of {@link Precision#line}.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        int terms,
        Numbers weights,
        int weightsAt,
        int weightsPitch,
        Numbers x,
        int xAt,
        int xPitch,
        Numbers y,
        int yAt,
        int yPitch,
        int rows,
        int count);
  }

  private record Rows(Memory first, Index pitch) {}

  SubtractRows(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Index terms = k.index();
    Rows weights = new Rows(k.memory(), k.index());
    Rows x = new Rows(k.memory(), k.index());
    Rows y = new Rows(k.memory(), k.index());
    Index rows = k.index();
    Index count = k.index();
    ShortLoops s = new ShortLoops(k, rows);
    Index start = Index.ZERO;
    // The widest vectors come with enough registers for four in a row.
    for (int width : k.lanes == precision.line ? new int[] {4, 1} : new int[] {2}) {
      Index end = k.roundedDown(count, width * k.lanes);
      s.loop(
          start,
          end,
          width * k.lanes,
          j ->
              s.loop(
                  Index.ZERO,
                  rows,
                  ROWS,
                  i ->
                      tile(
                          k,
                          s,
                          terms,
                          width,
                          from(k, weights, i, Index.ZERO),
                          from(k, x, Index.ZERO, j),
                          from(k, y, i, j))));
      start = end;
    }
  }

  private static Rows from(LoopCode k, Rows rows, Index i, Index j) {
    Index start = k.variable(rows.first.start().plus(k.product(i, rows.pitch)).plus(j));
    return new Rows(rows.first.at(start), rows.pitch);
  }

  /** HotSpot has no fused subtraction for vectors, so the sums are negated before and after. */
  private static void tile(
      LoopCode k, ShortLoops s, Index terms, int vectors, Rows weights, Rows x, Rows y) {
    Memory[] places = new Memory[ROWS * vectors];
    Arrays.setAll(
        places, t -> y.first.plus(y.pitch.times(t / vectors)).plus(t % vectors * k.lanes));
    Value[] sums = new Value[places.length];
    Value zero = k.zero(k.lanes);
    Arrays.setAll(sums, t -> k.minus(zero, k.load(places[t], k.lanes)));
    k.loop(
        terms,
        p -> {
          k.addOuterProduct(
              sums, vectors, i -> weights.first.plus(weights.pitch.times(i)).plus(p), x.first);
          s.advance(x.first.start(), x.pitch);
        });
    for (int t = 0; t < sums.length; t++) {
      k.store(places[t], k.minus(zero, sums[t]));
    }
  }

  @Override
  void drill(Form form, Drill d) {
    int count = d.trips() * precision.line;
    form.run(d.few() * d.trips(), d.x, 0, 40, d.x, 0, 160, d.y, 0, 160, 1 + 2 * d.few(), count);
  }
}
