package org.tornadolinalg.internal.ops.reduce;

import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** The sizes of a matrix that factorisations steer by, left on the device. */
public final class Magnitude {
  private static final int ENTRIES_PER_GROUP = 16_384;
  private static final int MOST_GROUPS = 256;

  private enum Measure {
    LARGEST,
    SQUARES,
    SUM;

    Val of(Val x) {
      return switch (this) {
        case LARGEST -> x.magnitude();
        case SQUARES -> x.abs2();
        case SUM -> x;
      };
    }

    Val combine(Val first, Val second) {
      return this == LARGEST ? first.max(second) : first.plus(second);
    }
  }

  /** Each group takes a run of rows, or of columns if there is one row. */
  private static final Kernel MEASURE =
      Kernel.perGroup(
          "magnitude",
          g -> {
            Mat out = g.operand();
            Mat a = g.operand();
            Measure measure = g.option(Measure.class);
            Val share = g.intScalar();
            Val first = g.index(0).times(share);
            Cells partial = g.shared(out.dtype(), g.size());
            g.phase(
                me -> {
                  Var value = g.variable(g.constant(out.dtype(), 0));
                  g.loop(
                      first,
                      first.plus(share).min(a.rows()),
                      i ->
                          g.loop(
                              me,
                              a.cols(),
                              g.integer(g.size()),
                              j ->
                                  value.set(
                                      measure.combine(
                                          value.get(),
                                          measure.of(
                                              a.loadWidened(i, j, a.dtype().floatingType()))))));
                  partial.store(me, value.get());
                });
            g.combine(partial, g.size(), measure::combine);
            g.once(() -> out.store(g.index(0), partial.load(0)));
          });

  private Magnitude() {}

  /** Returns the largest modulus of any entry's real or imaginary part, or NaN if one is NaN. */
  public static Strided largest(Operand a) {
    Strided out = a.engine().vector(a.dtype().floatingType().realType(), 1);
    measure(Measure.LARGEST, a, out);
    return out;
  }

  /** Writes the sum of the squared moduli, unscaled, so that it may overflow. */
  public static void sumOfSquaresInto(Operand a, Strided out) {
    measure(Measure.SQUARES, a, out);
  }

  private static void measure(Measure measure, Operand given, Strided out) {
    Operand stored = given.structure() == Structure.DIAGONAL ? given.diagonal() : given;
    Operand a = stored.cols() == 1 ? stored.transposed() : stored;
    int wanted = Math.clamp(a.size() / ENTRIES_PER_GROUP, 1, MOST_GROUPS);
    int share = Math.max(1, Math.ceilDiv(a.rows(), wanted));
    int groups = Math.max(1, Math.ceilDiv(a.rows(), share));
    Strided partial = groups == 1 ? out : a.engine().vector(out.dtype(), groups);
    Launch.of(MEASURE, partial, a).options(measure).integers(share).over(groups);
    if (groups > 1) {
      measure(measure == Measure.LARGEST ? measure : Measure.SUM, partial, out);
    }
  }
}
