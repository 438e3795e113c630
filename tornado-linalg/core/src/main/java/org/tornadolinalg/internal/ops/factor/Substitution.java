package org.tornadolinalg.internal.ops.factor;

import java.util.Optional;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Routines;
import org.tornadolinalg.internal.runtime.Strided;

/** Triangular solves by recursive halving, so that nearly all the work is matrix products. */
public final class Substitution {
  private static final int BLOCK = 32;

  /** One item solves for one column. */
  private static final Kernel SOLVE_LOWER =
      Kernel.perElement(
          "solve_lower",
          1,
          k -> {
            Mat b = k.operand();
            Mat l = k.operand();
            boolean unitDiagonal = k.flag();
            Val j = k.index(0);
            k.loop(
                b.rows(),
                i -> {
                  Var rest = k.variable(b.load(i, j));
                  k.loop(i, p -> rest.set(rest.get().minus(l.load(i, p).times(b.load(p, j)))));
                  b.store(i, j, unitDiagonal ? rest.get() : rest.get().div(l.load(i, i)));
                });
          });

  private Substitution() {}

  /**
   * Overwrites B with {@code T⁻¹·B}. T is square, of a triangular structure and of B's floating
   * type; B is general and not conjugated. A zero on the diagonal gives infinities or NaN.
   */
  public static void solveInPlace(Strided t, Strided b) {
    int n = t.rows();
    if (b.isEmpty()) {
      return;
    }
    if (n <= BLOCK) {
      solveBlock(t, b);
      return;
    }
    t.engine().checkInterrupt("a triangular solve");
    int split = Math.ceilDiv(n, 2 * BLOCK) * BLOCK;
    boolean upper = t.structure().storesUpper();
    int first = upper ? split : 0;
    int firstSize = upper ? n - split : split;
    int second = upper ? 0 : split;
    int secondSize = n - firstSize;
    Strided solved = b.part(first, 0, firstSize, b.cols());
    Strided rest = b.part(second, 0, secondSize, b.cols());
    solveInPlace(t.part(first, first, firstSize, firstSize).as(t.structure()), solved);
    Gemm.update(-1, t.part(second, first, secondSize, firstSize), solved, 1, rest);
    solveInPlace(t.part(second, second, secondSize, secondSize).as(t.structure()), rest);
  }

  private static void solveBlock(Strided t, Strided b) {
    boolean upper = t.structure().storesUpper();
    boolean unitDiagonal = t.structure().hasUnitDiagonal();
    Strided l = (upper ? t.reversed() : t).as(Structure.GENERAL);
    Strided sides = upper ? b.part(b.rows() - 1, -1, b.rows(), 0, 1, b.cols()) : b;
    Optional<Routines> routines = t.engine().routines();
    if (routines.isPresent()) {
      routines.get().solveLower(l, unitDiagonal, sides);
    } else {
      Launch.of(SOLVE_LOWER, sides, l).options(unitDiagonal).over(sides.cols());
    }
  }
}
