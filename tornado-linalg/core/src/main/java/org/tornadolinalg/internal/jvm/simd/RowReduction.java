package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.internal.jvm.loops.Accumulate;
import org.tornadolinalg.internal.jvm.loops.Accumulate.Kind;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.spi.Routine;

/**
 * Reduces contiguous rows over a binary tree that depends on their length alone. Above the leaves,
 * in double. The numbers at even and at odd places are kept apart, as the parts of complex ones.
 */
final class RowReduction {
  /** Leaves room for 2³¹ numbers of any size. */
  static final double HEADROOM = 0x1p-34;

  private static final int LEAVES_PER_SPAN = 64;
  private static final int FEWEST_FOR_VECTORS = 32;

  private final Team team;
  private final boolean single;
  private final int sums;

  /** A leaf is four runs, which give each running sum this many terms. */
  private final int terms;

  /** Some numbers of a row. */
  private record Run(MemorySegment data, long at) {
    Run plus(long offset) {
      return new Run(data, at + offset);
    }
  }

  RowReduction(Team team) {
    this.team = team;
    single = team.precision.single;
    terms = plainTerms(single);
    sums = team.precision.line;
  }

  /** Returns how many terms are added plainly. Floats have fewer digits to spare. */
  static int plainTerms(boolean single) {
    return single ? 16 : 32;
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
    int lines = Math.ceilDiv(count, 4 * sums);
    int fewest = Math.ceilDiv(lines, LEAVES_PER_SPAN * terms);
    // Quarters that lay a power of two apart would compete for the same cache sets.
    int span = 4 * sums * (Math.ceilDiv(lines, fewest == 1 ? 1 : Cuts.roundUp(fewest, 2)) | 9);
    int spans = Math.ceilDiv(count, span);
    Numbers totals = new Numbers(false, 2 * spans);
    team.forEach(
        spans,
        (long) count * Team.COST_OF_A_NUMBER,
        (i, workspace) -> {
          int length = Math.min(span, count - i * span);
          double[] pair =
              foldScaled(
                  workspace, kind, x.plus((long) i * span), y.plus((long) i * span), length, scale);
          System.arraycopy(pair, 0, totals.doubles, 2 * i, 2);
        });
    foldPairs(kind, totals, spans);
    return totals.doubles;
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

  /** The runs of a leaf come from the four quarters of the span, and a last leaf takes the rest. */
  private double[] foldSpan(Workspace workspace, Kind kind, Run x, Run y, int count) {
    int quarter = count / (4 * sums) * sums;
    int run = adds(kind) ? terms * sums : quarter + sums;
    int leaves = Math.ceilDiv(quarter, run);
    int rest = count - 4 * quarter;
    int last = leaves * 4 * sums;
    int pairs = Math.ceilDiv(last + rest, 2);
    Numbers wide = workspace.sums.reserve(last + 8 * sums);
    Numbers values = single ? workspace.result.reserve(last + 8 * sums) : wide;
    double identity =
        kind == Kind.MAX
            ? Double.NEGATIVE_INFINITY
            : kind == Kind.MIN ? Double.POSITIVE_INFINITY : 0;
    values.fill(0, 2 * pairs, identity);
    Accumulate.Form loop = workspace.loops.accumulate(kind).fastest(count);
    for (int leaf = 0; leaf < leaves; leaf++) {
      int at = leaf * run;
      int length = Math.min(run, quarter - at);
      loop.run(x.data, x.at + at, y.data, y.at + at, quarter, values, leaf * 4 * sums, length);
    }
    values.read(x.data, x.at + 4L * quarter, last, rest);
    if (kind == Kind.PRODUCTS) {
      values.read(y.data, y.at + 4L * quarter, 2 * pairs, rest);
    }
    for (int i = 0; i < rest; i++) {
      double term = values.get(last + i);
      values.set(
          last + i,
          combine(kind, identity, kind == Kind.PRODUCTS ? term * values.get(2 * pairs + i) : term));
    }
    if (single) {
      widen(values.floats, wide.doubles, 2 * pairs);
    }
    foldPairs(kind, wide, pairs);
    return wide.doubles;
  }

  private static void widen(float[] numbers, double[] target, int count) {
    for (int i = 0; i < count; i++) {
      target[i] = numbers[i];
    }
  }

  /** Leaves the result for {@code count} pairs in the first. */
  private static void foldPairs(Kind kind, Numbers pairs, int count) {
    double[] values = pairs.doubles;
    for (int left = count; left > 1; left -= left / 2) {
      int moved = left / 2 * 2;
      int from = 2 * left - moved;
      if (adds(kind) && moved >= FEWEST_FOR_VECTORS) {
        Precision.DOUBLE.update.fastest(8L * moved).run(1, pairs, from, 1, pairs, 0, moved);
        continue;
      }
      for (int i = 0; i < moved; i++) {
        values[i] = combine(kind, values[i], values[from + i]);
      }
    }
  }

  private static boolean adds(Kind kind) {
    return kind == Kind.SUM || kind == Kind.PRODUCTS;
  }

  private static double combine(Kind kind, double total, double term) {
    if (adds(kind)) {
      return total + term;
    }
    return kind == Kind.MIN
        ? Math.min(total, term)
        : Math.max(total, kind == Kind.MAX ? term : Math.abs(term));
  }
}
