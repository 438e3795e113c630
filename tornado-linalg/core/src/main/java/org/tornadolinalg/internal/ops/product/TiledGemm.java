package org.tornadolinalg.internal.ops.product;

import java.util.function.BinaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.product.TileProduct.Factor;
import org.tornadolinalg.internal.ops.product.TileProduct.Tile;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.spi.Description;

/** The portable matrix product, in which each group has a {@link TileProduct}. */
final class TiledGemm {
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
    pieces.run(update, part -> launch(update, part, pieces));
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
    int side = Tile.side(items);
    // A thin C would waste most of a large tile.
    if (update.c().rows() <= 2 * (items / side) || update.c().cols() <= 2 * side) {
      return Tile.of(device, dtype, items, 2, 2);
    }
    // With more than 128 registers for each item, a GPU's multiprocessor holds only one group.
    boolean light =
        dtype.isFloating() && !dtype.isComplex() && isPlain(update.a()) && isPlain(update.b());
    boolean tall = light && update.c().rows() > 4 * (items / side);
    return Tile.of(device, dtype, items, tall ? 8 : 4, dtype == DType.C128 ? 2 : 4);
  }

  private static boolean isPlain(Operand x) {
    return x.structure() == Structure.GENERAL;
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

    Factor ofA =
        factor(
            a,
            top,
            skipped.select(top, a.rows()),
            aAlongTile,
            (i, p) -> a.loadWidened(i, p, dtype));
    Factor ofB = factor(b, left, b.cols(), bAlongTile, (j, p) -> b.loadWidened(p, j, dtype));
    // A test for structural zeros makes each product too long to repeat.
    boolean zeros = a.hasStructuralZeros() || b.hasStructuralZeros();
    int unrolled = zeros ? 1 : dtype.byteSize() > Float.BYTES ? UNROLLED / 2 : UNROLLED;
    new TileProduct(g, tile, ofA, ofB)
        .multiply(
            first,
            end,
            dtype,
            unrolled,
            terms::product,
            (i, j, sum) -> terms.finish(piece.times(a.rows()).plus(i), j, sum));
  }

  private Factor factor(
      Mat x, Val origin, Val extent, boolean alongTile, BinaryOperator<Val> entry) {
    DType dtype = x.dtype().isComplex() ? terms.c().dtype() : terms.c().dtype().realType();
    return new Factor(dtype, origin, extent, alongTile, x.structure() == Structure.GENERAL, entry);
  }
}
