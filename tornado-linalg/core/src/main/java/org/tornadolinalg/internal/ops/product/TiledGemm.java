package org.tornadolinalg.internal.ops.product;

import java.util.function.BinaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Strided;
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

  /** The layers of a strip that one round of the innermost loop takes. */
  private static final int UNROLLED = 4;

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
    InnerPieces pieces = InnerPieces.of(update);
    if (pieces.count() == 1) {
      launch(update, update, pieces);
      return;
    }
    Strided c = update.c();
    try (Frame _ = c.engine().frame()) {
      Strided products = c.engine().matrix(c.dtype(), (long) pieces.count() * c.rows(), c.cols());
      launch(
          update, new Update(1, update.a(), update.b(), 0, products, update.lowerOnly()), pieces);
      pieces.add(products, update);
    }
  }

  /** Launches an update whose C has room for each piece's product, one below the other. */
  private static void launch(Update whole, Update update, InnerPieces pieces) {
    Tile tile = tileFor(whole);
    int tilesAcross = Math.ceilDiv(whole.c().cols(), tile.cols());
    int tiles = Math.ceilDiv(whole.c().rows(), tile.rows()) * tilesAcross;
    update
        .launchOf(GEMM)
        .firstGroup()
        .integers(tilesAcross, tiles, pieces.length(), update.lowerOnly() ? 1 : 0)
        .options(tile, Update.isByColumns(update.a()), !Update.isByColumns(update.b()))
        .overInPieces(tiles * pieces.count(), work(whole));
  }

  /** A product of complex numbers, or of integers, costs about four real ones. */
  private static double work(Update update) {
    DType dtype = update.c().dtype();
    return (double) update.c().size()
        * update.a().cols()
        * (dtype.isFloating() && !dtype.isComplex() ? 1 : 4);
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
    boolean thin = update.c().rows() <= 2 * itemsDown || update.c().cols() <= 2 * itemsAcross;
    boolean tall = update.c().rows() > 4 * itemsDown && !dtype.isComplex();
    int down = thin ? 2 : tall ? 8 : 4;
    int across = thin ? 2 : 4;
    long bytesPerLayer =
        (down * itemsDown + across * itemsAcross + 2L) * Math.max(4, dtype.byteSize());
    int depth =
        Integer.highestOneBit(
            Math.clamp(Math.min(device.localBytes(), 32 << 10) / bytesPerLayer, 1, 16));
    return new Tile(down, across, itemsDown, itemsAcross, depth);
  }

  private void define() {
    Val group = g.numberInPieces();
    Val tilesAcross = g.intScalar();
    Val tiles = g.intScalar();
    Val pieceLength = g.intScalar();
    Val lowerOnly = g.scalar(DType.BOOL);
    boolean aAlongTile = g.flag();
    boolean bAlongTile = g.flag();
    Mat a = terms.a();
    Mat b = terms.b();
    DType dtype = terms.c().dtype();
    Val piece = group.div(tiles);
    Val top = group.rem(tiles).div(tilesAcross).times(tile.rows());
    Val left = group.rem(tilesAcross).times(tile.cols());
    Val skipped = lowerOnly.and(left.atLeast(top.plus(tile.rows())));
    Val first = piece.times(pieceLength);
    Val end = skipped.select(first, first.plus(a.cols().minus(first).min(pieceLength)));

    Strip stripOfA =
        new Strip(a.dtype().isComplex() ? dtype : dtype.realType(), tile.rows(), top, a.rows());
    Strip stripOfB =
        new Strip(b.dtype().isComplex() ? dtype : dtype.realType(), tile.cols(), left, b.cols());
    // A test for structural zeros makes each product too long to repeat.
    boolean zeros = a.hasStructuralZeros() || b.hasStructuralZeros();
    int unrolled = zeros ? 1 : Math.min(dtype.isComplex() ? UNROLLED / 2 : UNROLLED, tile.depth);
    Var[] sums = new Var[tile.down * tile.across];
    for (int s = 0; s < sums.length; s++) {
      sums[s] = g.perItem(terms.zero());
    }
    g.loop(
        first,
        end,
        g.integer(tile.depth),
        start -> {
          Val depth = end.minus(start).min(g.integer(tile.depth));
          g.phase(
              me -> {
                stripOfA.fetch(
                    me, depth, aAlongTile, (i, p) -> a.loadWidened(i, start.plus(p), dtype));
                stripOfB.fetch(
                    me, depth, bAlongTile, (j, p) -> b.loadWidened(start.plus(p), j, dtype));
              });
          g.phase(
              me ->
                  g.loop(
                      g.integer(0),
                      depth,
                      g.integer(unrolled),
                      p -> {
                        for (int u = 0; u < unrolled; u++) {
                          accumulate(me, start, p.plus(u), stripOfA, stripOfB, sums);
                        }
                      }));
        });
    g.phase(
        me -> {
          for (int s = 0; s < sums.length; s++) {
            Val i = top.plus(rowOf(me, s / tile.across));
            Val j = left.plus(columnOf(me, s % tile.across));
            Var sum = sums[s];
            g.when(
                i.lessThan(a.rows()).and(j.lessThan(b.cols())).and(skipped.not()),
                () -> terms.finish(piece.times(a.rows()).plus(i), j, sum.get()));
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

  /** An item's rows lie together, so that one wide load can fetch them. */
  private Val rowOf(Val me, int r) {
    return me.shiftRight(Integer.numberOfTrailingZeros(tile.itemsAcross)).times(tile.down).plus(r);
  }

  /** Its columns are interleaved with its neighbours', to spread over the banks. */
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

    /**
     * Layers past the inner dimension are zero. Past the other edge the last entry is repeated, and
     * no result that is stored uses it.
     */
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
            cells.store(
                layer.times(width + 1).plus(place),
                layer.lessThan(depth).select(value, value.number(0)));
          });
    }

    Val load(Val place, Val layer) {
      return cells.load(layer.times(width + 1).plus(place));
    }
  }
}
