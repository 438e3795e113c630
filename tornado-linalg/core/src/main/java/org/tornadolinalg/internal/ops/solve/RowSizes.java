package org.tornadolinalg.internal.ops.solve;

import java.util.function.UnaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.support.Exponents;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Order;
import org.tornadolinalg.internal.spi.Routine;

/** Measures the rows of a square matrix while it is copied for elimination. */
final class RowSizes {
  /** A row that is divided by its size has a sum of moduli between half of this and this. */
  static final double SCALED_NORM = 0.5;

  private static final Kernel COPY = Kernel.perGroup("measure_rows", RowSizes::define);

  private RowSizes() {}

  /**
   * Copies A, and returns a power of two for each row: NaN if the row is not finite, or too near an
   * end of the range.
   *
   * @param divides whether the copy's rows are divided by their sizes
   */
  static Strided copy(Operand a, Strided target, boolean divides) {
    Operand source = a;
    if (a instanceof Strided x && x.order() == Order.BY_COLUMNS && x.isGeneral()) {
      Copies.write(a, target);
      source = target;
    }
    Strided sizes = a.engine().vector(target.dtype().realType(), a.rows());
    if (!(source instanceof Strided x
        && x.isGeneral()
        && x.dtype() == target.dtype()
        && RoutineLaunch.of(Routine.MEASURE_ROWS, target, sizes, x).flag(divides).tryRun())) {
      Launch.of(COPY, target, source, sizes).integers(divides ? 1 : 0).over(a.rows());
    }
    return sizes;
  }

  private static void define(Group g) {
    Mat target = g.operand();
    Mat a = g.operand();
    Mat sizes = g.operand();
    Val divides = g.scalar(DType.BOOL);
    Val i = g.index(0);
    UnaryOperator<Val> entry = j -> a.loadWidened(i, j, target.dtype());
    Cells sums = g.shared(sizes.dtype(), g.size());
    g.phase(
        me -> {
          Var sum = g.variable(g.constant(sizes.dtype(), 0));
          g.share(a.cols(), j -> sum.add(entry.apply(j).magnitude()));
          sums.store(me, sum.get());
        });
    g.combine(sums, g.size(), Val::plus);
    Val size = sizeOf(sums.load(0));
    Val factor = size.number(1).div(divides.select(size, size.number(1)));
    g.phase(
        me -> {
          g.share(a.cols(), j -> target.store(i, j, entry.apply(j).times(factor)));
          g.when(me.equalTo(0), () -> sizes.store(i, size));
        });
  }

  private static Val sizeOf(Val sum) {
    Val exponent = Exponents.of(sum.equalTo(0).select(sum.number(1), sum));
    Val safe = exponent.abs().lessThan(Exponents.highest(sum.dtype()) - 4);
    Val size = Exponents.power(sum, exponent).times(2 / SCALED_NORM);
    return safe.and(sum.isFinite()).select(size, sum.number(Double.NaN));
  }
}
