package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/** The heart of the matrix product: a tile of running sums that stays in registers. */
public final class Tile extends Loop<Tile.Form> {
  /** The most numbers along the inner dimension of one call. It fixes the order of additions. */
  public static final int DEPTH = 512;

  /** The distance between rows of A: a constant for the JIT, and no power of two. */
  public static final int A_PITCH = DEPTH + 16;

  /**
   * More sums are added in two rounds. Written out, the method would be too large for HotSpot's
   * first compiler, and might then never reach the second.
   */
  private static final int MOST_ADDED_AT_ONCE = 12;

  /**
   * Sets tiles of C, side by side, to alpha times rows of A times panels of B, or adds that. The
   * rows of a panel are contiguous, and one spare row keeps the panels from sharing their cache
   * sets. Alpha is in memory, since no register is free for it.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        int depth,
        Numbers a,
        int aAt,
        MemorySegment b,
        int bAt,
        MemorySegment c,
        long cAt,
        long pitch,
        Numbers alpha,
        int alphaAt,
        int tiles);
  }

  public final int rows;
  public final int cols;
  private final int vectors;

  /** Whether the sums, a row of B and a column of A do not all fit in registers. */
  private final boolean crowded;

  /** If not, C is not read. */
  private final boolean adds;

  private Tile(Precision precision, int rows, int vectors, boolean crowded, boolean adds) {
    super(precision, Form.class);
    this.rows = rows;
    this.vectors = vectors;
    this.crowded = crowded;
    this.adds = adds;
    cols = vectors * precision.lanes;
  }

  /** One more row would spill, and a width of three vectors would keep its range checks. */
  static Tile widest(Precision precision, Precision.Registers registers) {
    return registers.count() >= 32
        ? new Tile(precision, 5, 4, false, false)
        : new Tile(precision, 6, 2, true, false);
  }

  /** Returns a tile as tall and one vector wide, for the columns that are left over. */
  Tile narrowed() {
    return new Tile(precision, rows, 1, false, false);
  }

  /** Returns a tile of this shape that adds to C. */
  Tile adding() {
    return new Tile(precision, rows, vectors, crowded, true);
  }

  @Override
  void write(LoopCode k) {
    Index depth = k.index();
    Memory a = k.memory();
    Memory b = k.memory();
    Memory c = k.memory();
    Index pitch = k.index();
    Memory alpha = k.memory();
    Index panelSize = k.variable(depth.plus(1).times(cols));
    k.loop(
        k.index(),
        t -> {
          Value[] sums = multiply(k, depth, a, b.plus(k.product(t, panelSize)));
          Memory corner = c.plus(t.times(cols));
          Value scale = k.loadToAllLanes(alpha, k.lanes);
          if (!adds || sums.length <= MOST_ADDED_AT_ONCE) {
            writeColumns(k, sums, vectors, scale, corner, pitch);
            return;
          }
          new ShortLoops(k, depth)
              .loop(
                  Index.ZERO,
                  Index.of(cols),
                  cols / 2,
                  half -> {
                    writeColumns(k, sums, vectors / 2, scale, corner.plus(half), pitch);
                    for (int i = 0; i < sums.length; i++) {
                      k.assign(sums[i], sums[i | vectors / 2]);
                    }
                  });
        });
  }

  private void writeColumns(
      LoopCode k, Value[] sums, int count, Value alpha, Memory c, Index pitch) {
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < count; j++) {
        Memory place = c.plus(pitch.times(i)).plus(j * k.lanes);
        Value sum = sums[i * vectors + j];
        k.store(
            place, adds ? k.addProduct(k.load(place, k.lanes), alpha, sum) : k.times(sum, alpha));
      }
    }
  }

  private Value[] multiply(LoopCode k, Index depth, Memory a, Memory b) {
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
    return sums;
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
    form.run(
        d.trips(),
        d.x,
        d.few(),
        d.source,
        d.few(),
        d.target,
        d.few(),
        100,
        d.x,
        0,
        1 + d.few() % 3);
  }
}
