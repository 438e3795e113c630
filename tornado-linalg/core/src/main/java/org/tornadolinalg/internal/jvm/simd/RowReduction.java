package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.loops.Accumulate.STEP;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.internal.jvm.loops.Accumulate.Kind;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.spi.Routine;

/**
 * Reduces contiguous rows in spans that depend on their length alone, which are joined pairwise and
 * in double. The numbers at even and at odd places are kept apart, as the parts of complex ones.
 */
final class RowReduction {
  /** Leaves room for 2³¹ numbers of any size. */
  static final double HEADROOM = 0x1p-34;

  private static final int SPAN_LINES = 8192;

  private final Team team;
  private final boolean single;
  private final int sums;

  /** Some numbers of a row. */
  private record Run(MemorySegment data, long at) {
    Run plus(long offset) {
      return new Run(data, at + offset);
    }
  }

  RowReduction(Team team) {
    this.team = team;
    single = team.precision.single;
    sums = team.precision.line;
  }

  /** Sets each entry of a column from its row of x, and for a dot product that of y. */
  void reduce(Routine routine, Block x, Block y, Block totals) {
    team.forEach(
        x.rows(),
        (long) x.rows() * x.cols() * x.parts() * Team.COST_OF_A_NUMBER,
        (row, _) -> {
          double[] total = reduceRow(routine, x, y, row);
          totals.set(row, 0, total[0], total[1]);
        });
  }

  private double[] reduceRow(Routine routine, Block a, Block b, int row) {
    Run x = new Run(a.data(), a.index(row, 0));
    int count = a.cols() * a.parts();
    return switch (routine) {
      case SUM, DOT -> sum(routine, a, b, row);
      case SUM_OF_SQUARES -> real(squares(x, count, 1));
      case NORM -> real(norm(x, count));
      case MAX -> real(extreme(Kind.MAX, x, count));
      case MIN -> real(extreme(Kind.MIN, x, count));
      case MAGNITUDE -> real(extreme(Kind.MAGNITUDE, x, count));
      default -> throw new IllegalArgumentException(routine + " is no reduction");
    };
  }

  private static double[] real(double value) {
    return new double[] {value, 0};
  }

  private double[] sum(Routine routine, Block a, Block b, int row) {
    boolean dot = routine == Routine.DOT;
    double[] total = scaledSum(dot, a, b, row, 1);
    if (!Double.isFinite(total[0]) || !Double.isFinite(total[1])) {
      // A term or a partial sum may have overflowed although the whole does not.
      double scale = !dot ? HEADROOM : single ? 0x1p-81 : 0x1p-529;
      double[] smaller = scaledSum(dot, a, b, row, scale);
      for (int part = 0; part < 2; part++) {
        if (!Double.isFinite(total[part])) {
          total[part] = smaller[part] / scale / (dot ? scale : 1);
        }
      }
    }
    return total;
  }

  private double[] scaledSum(boolean dot, Block a, Block b, int row, double scale) {
    Run x = new Run(a.data(), a.index(row, 0));
    Run y = new Run(b.data(), b.index(row, 0));
    int count = a.cols() * a.parts();
    double[] pair = fold(dot ? Kind.PRODUCTS : Kind.SUM, x, y, count, scale);
    double signOfX = a.conjugate() ? -1 : 1;
    double signOfY = b.conjugate() ? -1 : 1;
    if (a.parts() == 1) {
      return real(pair[0] + pair[1]);
    }
    if (!dot) {
      return new double[] {pair[0], signOfX * pair[1]};
    }
    double realByImaginary = fold(Kind.PRODUCTS, x, y.plus(1), count - 1, scale)[0];
    double imaginaryByReal = fold(Kind.PRODUCTS, x.plus(1), y, count - 1, scale)[0];
    return new double[] {
      pair[0] + signOfX * signOfY * pair[1], signOfY * realByImaginary - signOfX * imaginaryByReal
    };
  }

  private double squares(Run x, int count, double scale) {
    double[] pair = fold(Kind.PRODUCTS, x, x, count, scale);
    return pair[0] + pair[1];
  }

  private double norm(Run x, int count) {
    double squares = squares(x, count, 1);
    if (squares >= (single ? 0x1p-60 : 0x1p-900) && squares < Double.POSITIVE_INFINITY) {
      return Math.sqrt(squares);
    }
    double largest = extreme(Kind.MAGNITUDE, x, count);
    if (largest == 0 || !Double.isFinite(largest)) {
      return largest;
    }
    double step = single ? 0x1p86 : 0x1p600;
    double scale = largest < 1 ? step : 1 / step;
    return Math.sqrt(squares(x, count, scale)) / scale;
  }

  private double extreme(Kind kind, Run x, int count) {
    double[] pair = fold(kind, x, x, count, 1);
    return combine(kind, pair[0], pair[1]);
  }

  /** Returns an array that starts with the results for even and for odd places. */
  private double[] fold(Kind kind, Run x, Run y, int count, double scale) {
    int fewest = Math.ceilDiv(count, SPAN_LINES * sums);
    int even = fewest == 1 ? 1 : Cuts.roundUp(fewest, 2);
    int span = Cuts.roundUp(Math.ceilDiv(count, even), STEP * sums);
    int spans = Math.ceilDiv(count, span);
    double[] totals = new double[2 * spans];
    team.forEach(
        spans,
        (long) count * Team.COST_OF_A_NUMBER,
        (i, workspace) -> {
          int length = Math.min(span, count - i * span);
          double[] pair =
              foldScaled(
                  workspace, kind, x.plus((long) i * span), y.plus((long) i * span), length, scale);
          System.arraycopy(pair, 0, totals, 2 * i, 2);
        });
    foldPairs(kind, totals, spans);
    return totals;
  }

  private double[] foldScaled(
      Workspace workspace, Kind kind, Run x, Run y, int count, double scale) {
    if (scale == 1) {
      return foldSpan(workspace, kind, x, y, count);
    }
    Numbers both = workspace.lines.reserve(2 * count);
    both.read(x.data, x.at, 0, count);
    both.read(y.data, y.at, count, count);
    workspace.loops.divide.fastest(8L * count).run(both, 0, 2 * count, 1 / scale);
    Run copy = new Run(workspace.toNative(both, 2 * count), 0);
    return foldSpan(workspace, kind, copy, copy.plus(count), count);
  }

  private double[] foldSpan(Workspace workspace, Kind kind, Run x, Run y, int count) {
    int rest = count % (STEP * sums);
    int whole = count - rest;
    Numbers values = workspace.result.reserve(2 * sums + 2 * rest);
    double identity =
        kind == Kind.MAX
            ? Double.NEGATIVE_INFINITY
            : kind == Kind.MIN ? Double.POSITIVE_INFINITY : 0;
    values.fill(0, 2 * sums, identity);
    workspace
        .loops
        .accumulate(kind)
        .fastest(count)
        .run(x.data, x.at, y.data, y.at, values, 0, whole);
    values.read(x.data, x.at + whole, 2 * sums, rest);
    if (kind == Kind.PRODUCTS) {
      values.read(y.data, y.at + whole, 2 * sums + rest, rest);
      for (int i = 0; i < rest; i++) {
        values.set(2 * sums + i, values.get(2 * sums + i) * values.get(2 * sums + rest + i));
      }
    }
    double[] pair = {identity, identity};
    for (int i = 0; i < sums; i++) {
      // Beside an infinite sum, the error is NaN.
      boolean hasError = kind.adds() && Double.isFinite(values.get(i));
      pair[i & 1] =
          combine(kind, pair[i & 1], values.get(i) + (hasError ? values.get(sums + i) : -0.0));
    }
    for (int i = 0; i < rest; i++) {
      pair[i & 1] = combine(kind, pair[i & 1], values.get(2 * sums + i));
    }
    return pair;
  }

  /** Leaves the result for {@code count} pairs in the first. */
  private static void foldPairs(Kind kind, double[] pairs, int count) {
    for (int gap = 1; gap < count; gap *= 2) {
      for (int i = 0; i + gap < count; i += 2 * gap) {
        pairs[2 * i] = combine(kind, pairs[2 * i], pairs[2 * (i + gap)]);
        pairs[2 * i + 1] = combine(kind, pairs[2 * i + 1], pairs[2 * (i + gap) + 1]);
      }
    }
  }

  private static double combine(Kind kind, double total, double term) {
    if (kind.adds()) {
      return total + term;
    }
    return kind == Kind.MIN
        ? Math.min(total, term)
        : Math.max(total, kind == Kind.MAX ? term : Math.abs(term));
  }
}
