package org.tornadolinalg.internal.jvm.loops;

import static org.tornadolinalg.internal.jvm.loops.LockstepLoop.GIVEN_UP;

/**
 * Square systems, in lockstep. Each line is a row of {@code [A B]}, and B becomes the solution.
 * After the lines come three more, for scratch and to be read past the end.
 */
final class LockstepLu {
  /** So many sums side by side hide the time that a multiply-add takes. */
  private static final int SUMS = 4;

  /** Rows whose sizes differ by more need refinement. */
  private static final int EVEN_ROWS = 16;

  /** The most that a row of U may add up to, where no row of A reaches 2. */
  private static final int MOST_GROWTH = 8;

  private LockstepLu() {}

  /** Crout's elimination with partial pivoting. An entry is scaled as it is first needed. */
  static void factor(Lockstep s) {
    LoopCode k = s.k;
    Value scale = measureRows(s);
    Index end = s.line(s.n);
    Index top = Index.of(LockstepLoop.FIRST_LINE);
    s.loop(
        s.n,
        step -> {
          Index row = s.line(step);
          finishEntries(s, scale, step, row, end, s.pitch, Index.of(1), top.plus(step), s.pitch);
          s.bringUpLargest(step, step, k::abs);
          Index corner = row.plus(step);
          Value inverse = k.over(s.one, s.get(corner));
          Index right = top.plus(step).plus(1);
          finishEntries(
              s, scale, step, right, top.plus(s.pitch), Index.of(1), s.pitch, row, Index.of(1));
          s.loop(corner.plus(s.pitch), end, s.pitch, at -> s.set(at, k.times(s.get(at), inverse)));
        });
  }

  private static Value measureRows(Lockstep s) {
    LoopCode k = s.k;
    Value largest = s.variable(s.zero);
    Value least = s.constant(Double.POSITIVE_INFINITY);
    s.loop(
        s.n,
        i -> {
          Index row = s.line(i);
          Value size = s.variable(s.zero);
          s.loop(row, row.plus(s.n), at -> k.assign(size, k.plus(size, k.abs(s.get(at)))));
          s.assignIf(s.less(largest, size), largest, size);
          s.assignIf(s.less(size, least), least, size);
        });
    Lockstep.Condition even = s.less(largest, k.times(least, s.constant(EVEN_ROWS)));
    s.set(GIVEN_UP, s.choose(even, s.zero, s.one));
    return s.toUnit(largest);
  }

  /**
   * Takes rows or columns that start {@code apart} from {@code first} on, and whose cells lie
   * {@code along} from each other. From the cell after its first terms, it subtracts their products
   * with those of a shared column or row. Sums past the end go where a later store replaces them.
   */
  private static void finishEntries(
      Lockstep s,
      Value scale,
      Index terms,
      Index first,
      Index end,
      Index apart,
      Index along,
      Index shared,
      Index alongShared) {
    LoopCode k = s.k;
    Index length = k.product(terms, along);
    Index last = k.variable(end.plus(apart.times(-1)));
    s.loop(
        first,
        end,
        s.hidden(apart).times(SUMS),
        start -> {
          Index[] starts = new Index[SUMS];
          Value[] sums = new Value[SUMS];
          for (int t = 0; t < SUMS; t++) {
            starts[t] = start.plus(apart.times(t));
            sums[t] = k.times(s.get(starts[t].plus(length)), scale);
          }
          Index other = k.variable(shared);
          s.loop(
              start,
              start.plus(length),
              s.hidden(along),
              p -> {
                Value factor = s.negated(s.get(other));
                for (int t = 0; t < SUMS; t++) {
                  k.addProduct(sums[t], factor, s.get(p.plus(apart.times(t))));
                }
                s.advance(other, alongShared);
              });
          for (int t = SUMS - 1; t >= 0; t--) {
            s.set(s.smaller(starts[t], last).plus(length), sums[t]);
          }
        });
  }

  /** Substitutes backwards, and gives up unless the solution can be trusted. */
  static void substitute(Lockstep s) {
    LoopCode k = s.k;
    Value bound = boundOfInverse(s);
    Index end = s.line(s.n);
    s.downwards(
        Index.ZERO,
        s.n,
        i -> {
          Index row = s.line(i);
          Value pivot = s.get(row.plus(i));
          s.loop(
              row.plus(s.n),
              row.plus(s.pitch),
              target -> {
                Value rest = s.negated(s.get(target));
                Index below = k.variable(target);
                s.loop(
                    row.plus(i).plus(1),
                    row.plus(s.n),
                    at -> {
                      s.advance(below, s.pitch);
                      k.addProduct(rest, s.get(at), s.get(below));
                    });
                s.set(target, k.over(k.minus(s.zero, rest), pivot));
              });
        });
    // What underflowed on the way is below the rounding errors of a solution of this size.
    Value least = k.times(bound, s.power(Float.MIN_EXPONENT, Double.MIN_EXPONENT));
    s.loop(
        s.n,
        s.pitch,
        column -> {
          Value size = s.variable(s.zero);
          s.loop(
              column.plus(LockstepLoop.FIRST_LINE),
              end,
              s.pitch,
              at -> k.assign(size, k.plus(size, k.abs(s.get(at)))));
          // The product is NaN if the size is not finite.
          s.require(s.plusProduct(least, size, s.zero), size);
        });
  }

  /** Substitution with moduli bounds the sum of the inverse's entries in O(n²). */
  private static Value boundOfInverse(Lockstep s) {
    LoopCode k = s.k;
    Index bounds = s.line(s.n);
    s.loop(
        s.n,
        i -> {
          Index row = s.line(i);
          Value sum = s.variable(s.one);
          s.loop(i, j -> k.addProduct(sum, k.abs(s.get(row.plus(j))), s.get(bounds.plus(j))));
          s.set(bounds.plus(i), sum);
        });
    Value total = s.variable(s.zero);
    Value peak = s.variable(s.zero);
    s.downwards(
        Index.ZERO,
        s.n,
        i -> {
          Index row = s.line(i);
          Value pivot = k.abs(s.get(row.plus(i)));
          Value size = s.variable(pivot);
          Value sum = s.get(bounds.plus(i));
          // The newest bound comes last, so that rows overlap in time.
          s.downwards(
              i.plus(1),
              s.n,
              j -> {
                Value entry = k.abs(s.get(row.plus(j)));
                k.assign(size, k.plus(size, entry));
                k.addProduct(sum, entry, s.get(bounds.plus(j)));
              });
          Value bound = k.over(sum, pivot);
          s.set(bounds.plus(i), bound);
          k.assign(total, k.plus(total, bound));
          s.assignIf(s.less(peak, size), peak, size);
        });
    s.require(peak, s.constant(MOST_GROWTH));
    // With its rows scaled, A's condition number is below 6·n times the bound.
    s.require(k.times(total, s.number(s.n)), s.constant(1 / (12 * s.epsilon)));
    return total;
  }
}
