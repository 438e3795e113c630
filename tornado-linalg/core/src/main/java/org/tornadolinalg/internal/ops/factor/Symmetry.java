package org.tornadolinalg.internal.ops.factor;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.Sizes;

/**
 * Tells a Hermitian matrix that has drifted by rounding from one that is plainly not Hermitian.
 * Mirrored entries may differ by a small share of their own size, or of the geometric mean of their
 * two diagonal entries. A Hermitian structure is trusted.
 */
public enum Symmetry {
  /** No more is allowed, so the units of the variables do not matter. */
  ON_SCALE_OF_DIAGONAL,
  /** They may also differ by the rounding errors of the largest entry. */
  ON_SCALE_OF_LARGEST;

  /** Rows and their mirror images are compared in tiles that the nearest cache holds. */
  private static final int TILE = 64;

  /** Takes the band of rows at each end together, so that all groups have equal work. */
  private static final Kernel SCAN = Kernel.perGroup("check_hermitian", Symmetry::defineScan);

  /** For each row, the first column from the diagonal on that is at fault, or else the size. */
  private static final Kernel LOCATE =
      Kernel.perEntry(
          "locate_asymmetry",
          (k, columns, i) -> {
            Mat a = k.operand();
            DType dtype = k.option(DType.class);
            Val floor = k.scalar(dtype.realType());
            Var first = k.variable(a.rows());
            k.loop(
                i,
                i.plus(a.rows().minus(i).min(k.intScalar())),
                j -> whereAtFault(k, a, dtype, i, j, floor, () -> first.set(first.get().min(j))));
            columns.store(i, first.get());
          });

  private record Entry(int row, int col) {}

  /** One item's entries of one tile. */
  private interface Share {
    void forEach(BiConsumer<Val, Val> visit);
  }

  /**
   * Refuses a square matrix that is plainly not Hermitian, as a rule in one launch and host read.
   */
  public void require(Operand a) {
    Optional<Entry> fault = firstFault(a, a.dtype().floatingType());
    if (fault.isEmpty()) {
      return;
    }
    Finite.require(a);
    Entry at = fault.get();
    String mirror =
        at.row == at.col
            ? "which is not real"
            : "but entry (%d, %d) is %s".formatted(at.col, at.row, show(a, at.col, at.row));
    throw new InvalidArgumentException(
        "the %s matrix is not %s: entry (%d, %d) is %s, %s; to have one half stand for the whole, wrap it with hermitian()"
            .formatted(
                a.shape(),
                a.dtype().isComplex() ? "Hermitian" : "symmetric",
                at.row,
                at.col,
                show(a, at.row, at.col),
                mirror));
  }

  /**
   * Returns whether each factor passes for Hermitian. If one does not, and the product is too large
   * to store, the operation is refused.
   */
  public boolean holdsForFactors(Product product) {
    DType dtype = product.dtype().floatingType();
    boolean holds =
        Checks.hasSquareFactors(product)
            && product.factors().stream().distinct().allMatch(f -> firstFault(f, dtype).isEmpty());
    if (holds || product.size() <= Sizes.MAX_NUMBERS / Sizes.parts(dtype)) {
      return holds;
    }
    if (!product.factors().stream().allMatch(Finite::holds)) {
      throw Checks.nonFinite(product);
    }
    throw new InvalidArgumentException(
        ("the %s Kronecker product is too large to store, and has a factor that is not"
                + " Hermitian; wrap each factor with hermitian()")
            .formatted(product.shape()));
  }

  private Optional<Entry> firstFault(Operand a, DType dtype) {
    boolean diagonal = a.structure() == Structure.DIAGONAL;
    if (a.isEmpty()
        || a.structure().isHermitian()
        || (diagonal && !a.dtype().isComplex())
        || isExactByRoutine(a)) {
      return Optional.empty();
    }
    int n = a.rows();
    int reach = diagonal ? 1 : n;
    Flags.Flag found = a.engine().flags().next();
    Launch.of(SCAN, a)
        .raising(found)
        .integers(reach)
        .options(dtype)
        .over(Math.ceilDiv(n, 2 * TILE));
    if (!found.isRaised()) {
      return Optional.empty();
    }
    double largest =
        this == ON_SCALE_OF_LARGEST ? Scalars.readDouble(Magnitude.largest(a, dtype)) : 0;
    Strided columns = a.engine().vector(DType.I32, n);
    Launch.of(LOCATE, columns, a)
        .reals(Double.isFinite(largest) ? largest * Math.pow(dtype.epsilon(), 0.75) : 0)
        .integers(reach)
        .options(dtype)
        .run();
    HostArray firsts = Scalars.read(columns);
    return IntStream.range(0, n)
        .filter(i -> firsts.getLong(i) < n)
        .mapToObj(i -> new Entry(i, (int) firsts.getLong(i)))
        .findFirst();
  }

  private static boolean isExactByRoutine(Operand a) {
    if (!(a instanceof Strided x
        && x.isGeneral()
        && a.engine().offers(Routine.IS_HERMITIAN, a.dtype()))) {
      return false;
    }
    try (Frame _ = a.engine().frame()) {
      Strided answer = a.engine().vector(DType.I32, 1);
      return RoutineLaunch.of(Routine.IS_HERMITIAN, answer, x).tryRun()
          && Scalars.readLong(answer) == 1;
    }
  }

  private static void defineScan(Group g) {
    Mat a = g.operand();
    FlagWord found = FlagWord.take(g);
    Val reach = g.intScalar();
    DType dtype = g.option(DType.class);
    Val n = a.rows();
    Val near = g.index(0);
    Val far = n.minus(1).div(TILE).minus(near);
    Val none = g.constant(dtype.realType(), 0);
    Consumer<Share> compare =
        share -> {
          // Most matrices are exactly Hermitian, which a far shorter loop can tell.
          Var gaps = g.variable(none);
          share.forEach(
              (i, j) ->
                  gaps.add(
                      a.loadWidened(i, j, dtype)
                          .minus(a.loadWidened(j, i, dtype).conj())
                          .magnitude()));
          g.when(
              gaps.get().equalTo(0).not(),
              () -> share.forEach((i, j) -> whereAtFault(g, a, dtype, i, j, none, found::raise)));
        };
    Val ends = near.equalTo(far).select(g.integer(1), g.integer(2));
    g.phase(
        me ->
            g.loop(
                ends,
                end ->
                    scanBand(
                        g, me, end.equalTo(0).select(near, far).times(TILE), n, reach, compare)));
  }

  /** Visits an item's share of the tiles from the diagonal on. */
  private static void scanBand(
      Group g, Val me, Val top, Val n, Val reach, Consumer<Share> onShare) {
    int lanes = Math.min(g.size(), TILE);
    Val bottom = top.plus(n.minus(top).min(g.integer(TILE)));
    g.loop(
        top,
        top.plus(n.minus(top).min(reach)),
        g.integer(TILE),
        left -> {
          Val right = left.plus(n.minus(left).min(g.integer(TILE)));
          onShare.accept(
              visit ->
                  g.loop(
                      top.plus(me.div(lanes)),
                      bottom,
                      g.integer(g.size() / lanes),
                      i ->
                          g.loop(
                              left.plus(me.and(lanes - 1)),
                              right,
                              g.integer(lanes),
                              j -> visit.accept(i, j))));
        });
  }

  /** NaN is a fault. Most pairs are equal, and cost one comparison. */
  public static void whereAtFault(
      Builder k, Mat a, DType dtype, Val i, Val j, Val floor, Runnable action) {
    Val x = a.loadWidened(i, j, dtype);
    Val y = a.loadWidened(j, i, dtype).conj();
    k.when(
        x.equalTo(y).not(),
        () -> {
          UnaryOperator<Val> root = n -> a.loadWidened(n, n, dtype).magnitude().sqrt();
          double drift = dtype.realType() == DType.F32 ? 0x1p-10 : 0x1p-20;
          Val gap = x.minus(y).magnitude();
          k.when(
              gap.lessThan(x.magnitude().times(drift)).not(),
              () -> {
                Val bound = root.apply(i).times(root.apply(j)).times(drift).max(floor);
                k.when(gap.atMost(bound).and(gap.isFinite()).not(), action);
              });
        });
  }

  private static String show(Operand a, int row, int col) {
    return Scalars.read(Copies.dense(a.slice(row, 1, 1, col, 1, 1), a.dtype().floatingType()))
        .format(0);
  }
}
