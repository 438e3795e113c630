package org.tornadolinalg.internal.ops.product;

import java.util.function.BinaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.spi.Description;

/**
 * The portable matrix product. A group owns a tile of C and passes strips of A and B through local
 * memory; each item keeps a block of the tile in registers.
 */
final class TiledGemm {
  /**
   * A tile of {@code down * itemsDown} rows and {@code across * itemsAcross} columns, whose strips
   * are {@code depth} deep.
   */
  private record Tile(int down, int across, int itemsDown, int itemsAcross, int depth) {
    int rows() {
      return down * itemsDown;
    }

    int cols() {
      return across * itemsAcross;
    }
  }

  private static final Kernel GEMM =
      Kernel.perGroup("gemm", TiledGemm::groupSize, g -> new TiledGemm(g).define());

  private final Group g;
  private final Update.Terms terms;
  private final Tile tile;

  private TiledGemm(Group g) {
    this.g = g;
    terms = Update.Terms.take(g);
    tile = g.option(Tile.class);
  }

  static void launch(Update given) {
    // Items run across the tile, so that is the way in which C should lie.
    Update update =
        Update.isByColumns(given.c()) && !given.lowerOnly() ? given.transposed() : given;
    Tile tile = tileFor(update);
    int tilesDown = Math.ceilDiv(update.c().rows(), tile.rows());
    int tilesAcross = Math.ceilDiv(update.c().cols(), tile.cols());
    update
        .launchOf(GEMM)
        .integers(tilesAcross, update.lowerOnly() ? 1 : 0)
        .options(tile, Update.isByColumns(update.a()), !Update.isByColumns(update.b()))
        .over(tilesDown * tilesAcross);
  }

  /** A CPU thread, which prefers groups of one, still gains from a tile's reuse. */
  private static int groupSize(int preferred) {
    return preferred == 1 ? 64 : preferred;
  }

  private static Tile tileFor(Update update) {
    Description device = update.c().engine().description();
    DType dtype = update.c().dtype();
    int items = groupSize(device.groupSize());
    int itemsAcross = 1 << (Integer.numberOfTrailingZeros(items) / 2);
    int itemsDown = items / itemsAcross;
    // A thin C would waste most of a large tile.
    boolean large = update.c().rows() > 4 * itemsDown && update.c().cols() > 2 * itemsAcross;
    int down = !large ? 2 : dtype.isComplex() ? 4 : 8;
    int across = large ? 4 : 2;
    long bytesPerLayer =
        (down * itemsDown + across * itemsAcross + 2L) * Math.max(4, dtype.byteSize());
    int depth =
        Integer.highestOneBit(
            Math.clamp(Math.min(device.localBytes(), 32 << 10) / bytesPerLayer, 1, 16));
    return new Tile(down, across, itemsDown, itemsAcross, depth);
  }

  private void define() {
    Val tilesAcross = g.intScalar();
    Val lowerOnly = g.scalar(DType.BOOL);
    boolean aAlongTile = g.flag();
    boolean bAlongTile = g.flag();
    Mat a = terms.a();
    Mat b = terms.b();
    DType dtype = terms.c().dtype();
    Val top = g.index(0).div(tilesAcross).times(tile.rows());
    Val left = g.index(0).rem(tilesAcross).times(tile.cols());
    Val skipped = lowerOnly.and(left.atLeast(top.plus(tile.rows())));
    Val inner = skipped.select(g.integer(0), a.cols());

    Strip stripOfA =
        new Strip(a.dtype().isComplex() ? dtype : dtype.realType(), tile.rows(), top, a.rows());
    Strip stripOfB =
        new Strip(b.dtype().isComplex() ? dtype : dtype.realType(), tile.cols(), left, b.cols());
    Var[] sums = new Var[tile.down * tile.across];
    for (int s = 0; s < sums.length; s++) {
      sums[s] = g.perItem(terms.zero());
    }
    g.loop(
        g.integer(0),
        inner,
        g.integer(tile.depth),
        start -> {
          Val depth = inner.minus(start).min(g.integer(tile.depth));
          g.phase(
              me -> {
                stripOfA.fetch(
                    me, depth, aAlongTile, (i, p) -> a.loadWidened(i, start.plus(p), dtype));
                stripOfB.fetch(
                    me, depth, bAlongTile, (j, p) -> b.loadWidened(start.plus(p), j, dtype));
              });
          g.phase(me -> g.loop(depth, p -> accumulate(me, start, p, stripOfA, stripOfB, sums)));
        });
    g.phase(
        me -> {
          for (int s = 0; s < sums.length; s++) {
            Val i = top.plus(rowOf(me, s / tile.across));
            Val j = left.plus(columnOf(me, s % tile.across));
            Var sum = sums[s];
            g.when(
                i.lessThan(a.rows()).and(j.lessThan(b.cols())).and(skipped.not()),
                () -> terms.finish(i, j, sum.get()));
          }
        });
  }

  private void accumulate(Val me, Val start, Val p, Strip stripOfA, Strip stripOfB, Var[] sums) {
    Val[] rights = new Val[tile.across];
    Val[] columns = new Val[tile.across];
    for (int c = 0; c < tile.across; c++) {
      Val column = columnOf(me, c);
      rights[c] = stripOfB.load(column, p);
      columns[c] = stripOfB.origin.plus(column);
    }
    Val layer = start.plus(p);
    for (int r = 0; r < tile.down; r++) {
      Val row = rowOf(me, r);
      Val value = stripOfA.load(row, p);
      Val i = stripOfA.origin.plus(row);
      for (int c = 0; c < tile.across; c++) {
        sums[r * tile.across + c].add(terms.product(i, layer, columns[c], value, rights[c]));
      }
    }
  }

  /** An item's rows and columns are interleaved with its neighbours', to spread over the banks. */
  private Val rowOf(Val me, int r) {
    return me.shiftRight(Integer.numberOfTrailingZeros(tile.itemsAcross)).plus(r * tile.itemsDown);
  }

  private Val columnOf(Val me, int c) {
    return me.and(tile.itemsAcross - 1).plus(c * tile.itemsAcross);
  }

  /** A strip of one operand in local memory, each layer padded by a cell against bank conflicts. */
  private final class Strip {
    private final Cells cells;
    private final int width;
    private final Val origin;
    private final Val extent;

    Strip(DType dtype, int width, Val origin, Val extent) {
      cells = g.shared(dtype, (width + 1) * tile.depth);
      this.width = width;
      this.origin = origin;
      this.extent = extent;
    }

    /** Past the operand's edge the last entry is repeated; no result that is stored uses it. */
    void fetch(Val me, Val depth, boolean alongTile, BinaryOperator<Val> entry) {
      int fast = alongTile ? width : tile.depth;
      g.loop(
          me,
          g.integer(width * tile.depth),
          g.integer(g.size()),
          n -> {
            Val quick = n.and(fast - 1);
            Val slow = n.shiftRight(Integer.numberOfTrailingZeros(fast));
            Val place = alongTile ? quick : slow;
            Val layer = alongTile ? slow : quick;
            Val value =
                entry.apply(origin.plus(place).min(extent.minus(1)), layer.min(depth.minus(1)));
            cells.store(layer.times(width + 1).plus(place), value);
          });
    }

    Val load(Val place, Val layer) {
      return cells.load(layer.times(width + 1).plus(place));
    }
  }
}
