package org.tornadolinalg.internal.ops.product;

import java.util.function.BinaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.spi.Description;

/**
 * One tile of a matrix product, inside a kernel. The group passes strips of the two factors through
 * local memory, and each item keeps a block of the tile in registers.
 */
public final class TileProduct {
  /**
   * A tile of {@code down * itemsDown} rows and {@code across * itemsAcross} columns, whose strips
   * are {@code depth} deep.
   */
  public record Tile(int down, int across, int itemsDown, int itemsAcross, int depth) {
    /** Returns the tile in which each of so many items has a block of down×across. */
    public static Tile of(Description device, DType dtype, int items, int down, int across) {
      int itemsAcross = side(items);
      int itemsDown = items / itemsAcross;
      long bytesPerLayer =
          (down * itemsDown + across * itemsAcross + 2L) * Math.max(4, dtype.byteSize());
      long layers = Math.min(device.localBytes(), LOCAL_BYTES) / bytesPerLayer;
      int depth = Integer.highestOneBit(Math.clamp(layers, 1, 16));
      return new Tile(down, across, itemsDown, itemsAcross, depth);
    }

    /** Returns the items across the tile; there are as many down it, or twice as many. */
    static int side(int items) {
      return 1 << (Integer.numberOfTrailingZeros(items) / 2);
    }

    public int rows() {
      return down * itemsDown;
    }

    public int cols() {
      return across * itemsAcross;
    }
  }

  /**
   * A factor, of which the tile takes the rows or columns from {@code origin}, below {@code
   * extent}.
   *
   * @param alongTile whether those are neighbours in memory, rather than the inner indices
   * @param isCheap whether an entry is little more than a load, so that the code may be repeated
   * @param entry given a row or column, and an inner index
   */
  public record Factor(
      DType dtype,
      Val origin,
      Val extent,
      boolean alongTile,
      boolean isCheap,
      BinaryOperator<Val> entry) {}

  /** The product of entries (i, p) and (p, j). */
  public interface Term {
    Val of(Val i, Val p, Val j, Val left, Val right);
  }

  /** What is done with entry (i, j) of the product. */
  public interface Sink {
    void accept(Val i, Val j, Val sum);
  }

  private static final int LOCAL_BYTES = 32 << 10;

  /** A GPU cannot move a load past a store that may alias it, so the loads must come together. */
  private static final int BATCH = 4;

  private final Group g;
  private final Tile tile;
  private final Strip left;
  private final Strip right;

  public TileProduct(Group g, Tile tile, Factor left, Factor right) {
    this.g = g;
    this.tile = tile;
    this.left = new Strip(left, tile.rows());
    this.right = new Strip(right, tile.cols());
  }

  /** As below, for plain products of factors of one type. */
  public void multiply(Val first, Val end, Sink sink) {
    multiply(first, end, left.factor.dtype, 1, (_, _, _, x, y) -> x.times(y), sink);
  }

  /**
   * Runs the phases that sum over the inner indices from {@code first} to below {@code end}. The
   * sink's phase comes after every load.
   *
   * @param unrolled the layers of a strip that one round of the innermost loop takes
   */
  void multiply(Val first, Val end, DType dtype, int unrolled, Term term, Sink sink) {
    Var[] sums = new Var[tile.down * tile.across];
    for (int s = 0; s < sums.length; s++) {
      sums[s] = g.perItem(g.constant(dtype, 0));
    }
    int layers = Math.min(unrolled, tile.depth);
    g.loop(
        first,
        end,
        g.integer(tile.depth),
        start -> {
          Val depth = end.minus(start).min(g.integer(tile.depth));
          g.phase(
              me -> {
                left.fetch(me, start, depth);
                right.fetch(me, start, depth);
              });
          g.phase(
              me ->
                  g.loop(
                      g.integer(0),
                      depth,
                      g.integer(layers),
                      p -> {
                        for (int u = 0; u < layers; u++) {
                          accumulate(me, start, p.plus(u), term, sums);
                        }
                      }));
        });
    g.phase(me -> finish(me, sums, sink));
  }

  private void accumulate(Val me, Val start, Val p, Term term, Var[] sums) {
    Val[] rights = new Val[tile.across];
    Val[] columns = new Val[tile.across];
    for (int c = 0; c < tile.across; c++) {
      Val column = columnOf(me, c);
      rights[c] = right.load(column, p);
      columns[c] = right.factor.origin.plus(column);
    }
    Val layer = start.plus(p);
    for (int r = 0; r < tile.down; r++) {
      Val row = rowOf(me, r);
      Val value = left.load(row, p);
      Val i = left.factor.origin.plus(row);
      for (int c = 0; c < tile.across; c++) {
        sums[r * tile.across + c].add(term.of(i, layer, columns[c], value, rights[c]));
      }
    }
  }

  private void finish(Val me, Var[] sums, Sink sink) {
    for (int s = 0; s < sums.length; s++) {
      Val i = left.factor.origin.plus(rowOf(me, s / tile.across));
      Val j = right.factor.origin.plus(columnOf(me, s % tile.across));
      Var sum = sums[s];
      g.when(
          i.lessThan(left.factor.extent).and(j.lessThan(right.factor.extent)),
          () -> sink.accept(i, j, sum.get()));
    }
  }

  /** An item's rows lie together, so that one wide load can fetch them. */
  private Val rowOf(Val me, int r) {
    return me.shiftRight(Integer.numberOfTrailingZeros(tile.itemsAcross)).times(tile.down).plus(r);
  }

  /** Its columns are interleaved with its neighbours', to spread over the banks. */
  private Val columnOf(Val me, int c) {
    return me.and(tile.itemsAcross - 1).plus(c * tile.itemsAcross);
  }

  /** A strip of one factor in local memory, each layer padded by a cell against bank conflicts. */
  private final class Strip {
    private final Factor factor;
    private final int width;
    private final Cells cells;

    Strip(Factor factor, int width) {
      this.factor = factor;
      this.width = width;
      cells = g.shared(factor.dtype, (width + 1) * tile.depth);
    }

    /**
     * Layers past the inner dimension are zero. Past the other edge the last entry is repeated, and
     * no result that is stored uses it.
     */
    void fetch(Val me, Val start, Val depth) {
      int batch = factor.isCheap ? Math.clamp(width * tile.depth / g.size(), 1, BATCH) : 1;
      g.loop(
          me,
          g.integer(width * tile.depth),
          g.integer(batch * g.size()),
          first -> {
            Val[] targets = new Val[batch];
            Val[] values = new Val[batch];
            for (int b = 0; b < batch; b++) {
              Val n = first.plus(b * g.size());
              int fast = factor.alongTile ? width : tile.depth;
              Val quick = n.and(fast - 1);
              Val slow = n.shiftRight(Integer.numberOfTrailingZeros(fast));
              Val place = factor.alongTile ? quick : slow;
              Val layer = factor.alongTile ? slow : quick;
              Val value =
                  factor.entry.apply(
                      factor.origin.plus(place).min(factor.extent.minus(1)),
                      start.plus(layer.min(depth.minus(1))));
              targets[b] = layer.times(width + 1).plus(place);
              values[b] = layer.lessThan(depth).select(value, value.number(0));
            }
            for (int b = 0; b < batch; b++) {
              cells.store(targets[b], values[b]);
            }
          });
    }

    Val load(Val place, Val layer) {
      return cells.load(layer.times(width + 1).plus(place));
    }
  }
}
