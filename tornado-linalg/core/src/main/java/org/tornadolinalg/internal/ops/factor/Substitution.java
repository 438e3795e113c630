package org.tornadolinalg.internal.ops.factor;

import java.util.function.BiConsumer;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/** Triangular solves by recursive halving, so that nearly all the work is matrix products. */
public final class Substitution {
  private static final int BLOCK = 64;

  /** The right-hand sides that one group keeps in local memory. */
  private static final int BAND = 16;

  private static final Kernel SOLVE_LOWER = Kernel.perGroup("solve_lower", Substitution::define);

  private Substitution() {}

  /**
   * Overwrites B with {@code T⁻¹·B}. T is square, of a triangular structure and of B's floating
   * type; B is general and not conjugated. A zero on the diagonal gives infinities or NaN.
   */
  public static void solveInPlace(Strided t, Strided b) {
    if (b.isEmpty()) {
      return;
    }
    if (t.rows() > BLOCK) {
      t.engine().checkInterrupt();
    }
    if (RoutineLaunch.of(Routine.SOLVE_TRIANGULAR, b, t.as(Structure.GENERAL))
        .flag(t.structure().storesUpper())
        .flag(t.structure().hasUnitDiagonal())
        .tryRun()) {
      return;
    }
    if (t.rows() <= BLOCK) {
      solveBlock(t, b);
      return;
    }
    Halves halves = Halves.of(t);
    Strided solved = b.part(halves.first, 0, halves.firstSize, b.cols());
    Strided rest = b.part(halves.second, 0, halves.secondSize, b.cols());
    solveInPlace(halves.firstOf(t), solved);
    Gemm.update(-1, halves.couplingOf(t), solved, 1, rest);
    solveInPlace(halves.secondOf(t), rest);
  }

  /** Returns {@code T⁻¹} as a new array of T's structure, with zeros in its other half. */
  public static Strided inverse(Strided t) {
    Strided x = Fills.identity(t.engine().matrix(t.dtype(), t.rows(), t.rows()));
    invert(t, x);
    return x.as(t.structure());
  }

  /** As {@link #solveInPlace} for an identity matrix, whose zero half it passes over. */
  public static void invert(Strided t, Strided x) {
    if (t.rows() <= BLOCK) {
      solveInPlace(t, x);
      return;
    }
    Halves halves = Halves.of(t);
    invert(halves.firstOf(t), halves.firstOf(x));
    Gemm.update(-1, halves.couplingOf(t), halves.firstOf(x), 0, halves.couplingOf(x));
    solveInPlace(halves.secondOf(t), halves.couplingOf(x));
    invert(halves.secondOf(t), halves.secondOf(x));
  }

  /** A triangle's two diagonal blocks, in the order in which they are solved. */
  private record Halves(int first, int firstSize, int second, int secondSize) {
    static Halves of(Strided t) {
      int n = t.rows();
      int split = Math.ceilDiv(n, 2 * BLOCK) * BLOCK;
      return t.structure().storesUpper()
          ? new Halves(split, n - split, 0, split)
          : new Halves(0, split, split, n - split);
    }

    Strided firstOf(Strided x) {
      return x.square(first, first + firstSize);
    }

    Strided secondOf(Strided x) {
      return x.square(second, second + secondSize);
    }

    Strided couplingOf(Strided x) {
      return x.part(second, first, secondSize, firstSize);
    }
  }

  private static void solveBlock(Strided t, Strided b) {
    boolean upper = t.structure().storesUpper();
    Strided l = (upper ? t.reversed() : t).as(Structure.GENERAL);
    Launch.of(SOLVE_LOWER, upper ? b.upsideDown() : b, l)
        .integers(t.structure().hasUnitDiagonal() ? 1 : 0)
        .over(Math.ceilDiv(b.cols(), BAND));
  }

  /** Step j takes the solved row j from the rows below it, which finishes row j + 1. */
  private static void define(Group g) {
    Mat b = g.operand();
    Mat l = g.operand();
    Val divides = g.scalar(DType.BOOL).not();
    Val n = b.rows();
    Val left = g.index(0).times(BAND);
    Band band = new Band(g, g.shared(b.dtype(), BLOCK * BAND), n, b.cols().minus(left));
    band.fromRow(
        g.integer(0),
        (i, c) -> {
          Val x = b.load(i, left.plus(c));
          band.store(i, c, g.guarded(divides.and(i.equalTo(0)), () -> x.div(l.load(i, i)), x));
        });
    g.loop(
        n.minus(1),
        j ->
            band.fromRow(
                j.plus(1),
                (i, c) -> {
                  Val x = band.load(i, c).minus(l.load(i, j).times(band.load(j, c)));
                  Val finished = divides.and(i.equalTo(j.plus(1)));
                  band.store(i, c, g.guarded(finished, () -> x.div(l.load(i, i)), x));
                }));
    band.fromRow(g.integer(0), (i, c) -> b.store(i, left.plus(c), band.load(i, c)));
  }

  /** A group's right-hand sides, in local memory. */
  private record Band(Group g, Cells cells, Val rows, Val columnsLeft) {
    /** A phase in which the items share the entries from a row on. */
    void fromRow(Val first, BiConsumer<Val, Val> body) {
      g.forEach(
          first.times(BAND),
          rows.times(BAND),
          cell -> {
            Val i = cell.shiftRight(Integer.numberOfTrailingZeros(BAND));
            Val c = cell.and(BAND - 1);
            g.when(c.lessThan(columnsLeft), () -> body.accept(i, c));
          });
    }

    Val load(Val i, Val c) {
      return cells.load(i.times(BAND).plus(c));
    }

    void store(Val i, Val c, Val value) {
      cells.store(i.times(BAND).plus(c), value);
    }
  }
}
