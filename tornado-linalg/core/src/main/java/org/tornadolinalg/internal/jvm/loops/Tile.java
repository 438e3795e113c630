package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** The heart of the matrix product: a tile of running sums that stays in registers. */
public final class Tile extends Loop<Tile.Form> {
  /** The most numbers along the inner dimension of one call. It fixes the order of additions. */
  public static final int DEPTH = 512;

  /** The distance between rows of A: a constant for the JIT, and no power of two. */
  public static final int A_PITCH = DEPTH + 16;

  /** The most numbers in a row of the strip that tiles are written to. */
  public static final int STRIP_WIDTH = 1024;

  public static final int STRIP_PITCH = STRIP_WIDTH + 48;

  /**
   * Sets tiles of the strip to rows of A times panels of B. The rows of a panel are contiguous, and
   * one spare row keeps the panels from sharing their cache sets.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        int depth,
        Numbers a,
        int aAt,
        MemorySegment b,
        int bAt,
        Numbers strip,
        int stripAt,
        int tiles);
  }

  public final int rows;
  public final int cols;
  private final int vectors;

  /** Whether the sums, a row of B and a column of A do not all fit in registers. */
  private final boolean crowded;

  private Tile(Precision precision, int rows, int vectors, boolean crowded) {
    super(precision, Form.class);
    this.rows = rows;
    this.vectors = vectors;
    this.crowded = crowded;
    cols = vectors * precision.lanes;
  }

  /** One more row would spill, and a width of three vectors would keep its range checks. */
  static Tile widest(Precision precision, Precision.Registers registers) {
    return registers.count() >= 32
        ? new Tile(precision, 5, 4, false)
        : new Tile(precision, 6, 2, true);
  }

  /** Returns a tile as tall and one vector wide, for the columns that are left over. */
  Tile narrowed() {
    return new Tile(precision, rows, 1, false);
  }

  @Override
  void write(LoopCode k) {
    Index depth = k.index();
    Memory a = k.memory();
    Memory b = k.memory();
    Memory strip = k.memory();
    Index panelSize = k.variable(depth.plus(1).times(cols));
    k.loop(
        k.index(),
        t -> writeTile(k, depth, a, b.plus(k.product(t, panelSize)), strip.plus(t.times(cols))));
  }

  private void writeTile(LoopCode k, Index depth, Memory a, Memory b, Memory strip) {
    Value[] sums = new Value[rows * vectors];
    for (int i = 0; i < sums.length; i++) {
      sums[i] = k.zero(k.lanes);
    }
    if (crowded) {
      // Neither index of A counts the loop, so their range checks stay in it. That is meant: left
      // free, HotSpot loads all of A first and spills two sums, which more than halves the speed.
      Index top = k.variable(a.start());
      Index middle = k.variable(a.start().plus(rows / 2 * A_PITCH));
      k.loop(
          Index.ZERO,
          depth.times(cols),
          cols,
          q -> {
            addOuterProduct(k, sums, a.at(top), a.at(middle), b.plus(q));
            k.advance(top, 1);
            k.advance(middle, 1);
          });
    } else {
      Memory middle = a.plus(rows / 2 * A_PITCH);
      k.loop(
          depth, p -> addOuterProduct(k, sums, a.plus(p), middle.plus(p), b.plus(p.times(cols))));
    }
    for (int i = 0; i < sums.length; i++) {
      k.store(strip.plus(i / vectors * STRIP_PITCH + i % vectors * k.lanes), sums[i]);
    }
  }

  private void addOuterProduct(LoopCode k, Value[] sums, Memory top, Memory middle, Memory b) {
    k.addOuterProduct(
        sums,
        vectors,
        i -> i < rows / 2 ? top.plus(i * A_PITCH) : middle.plus((i - rows / 2) * A_PITCH),
        b);
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.trips(), d.x, d.few(), d.source, d.few(), d.y, d.few(), 1 + d.few() % 3);
  }
}
