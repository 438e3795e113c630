package org.tornadolinalg.internal.jvm.simd;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The running sums of a contiguous row, in one pass and in double. Each worker sums a span on its
 * own, and then adds the carry that the span before it hands on.
 *
 * <p>A carry is the last sum together with what rounding took from it, so sums neither drift nor
 * ever fall while no term is negative.
 */
final class RunningSums {
  private static final int SPAN_NUMBERS = 1 << 13;

  /** The terms that are added plainly, before they join the compensated sum. */
  private static final int PLAIN_TERMS = 16;

  private final Block x;
  private final Block target;
  private final double scale;
  private final int parts;

  /** For each part, the sum before a span and its error. */
  private final AtomicReferenceArray<double[]> carries;

  private RunningSums(Block x, Block target, double scale) {
    this.x = x;
    this.target = target;
    this.scale = scale;
    parts = x.parts();
    carries = new AtomicReferenceArray<>(Math.ceilDiv(x.cols() * parts, SPAN_NUMBERS) + 1);
    carries.set(0, new double[4]);
  }

  static void scan(Team team, Block x, Block target) {
    double[] total = new RunningSums(x, target, 1).run(team);
    if (!Double.isFinite(total[0]) || !Double.isFinite(total[2])) {
      // Sums that follow an overflow may be in range again.
      var _ = new RunningSums(x, target, RowReduction.HEADROOM).run(team);
    }
  }

  private double[] run(Team team) {
    int spans = carries.length() - 1;
    // A span that failed would leave the later ones waiting, so what it needs is reserved first.
    for (int worker = 0; worker < (spans == 1 ? 1 : team.workers.count()); worker++) {
      team.workspace(worker).sums.reserve(SPAN_NUMBERS);
    }
    team.workers.run(spans, (span, worker) -> scanSpan(team.workspace(worker), span));
    return carries.get(spans);
  }

  private void scanSpan(Workspace workspace, int span) {
    long first = (long) span * SPAN_NUMBERS;
    int count = (int) Math.min(SPAN_NUMBERS, (long) x.cols() * parts - first);

    double[] sums = workspace.sums.doubles;
    double[] next = {Double.NaN, 0, Double.NaN, 0};
    double[] carry;
    try {
      Span terms = new Span(x, first, count);
      if (parts == 1) {
        sumLocally(terms, sums, 0, 1, count);
      } else {
        sumLocally(terms, sums, 0, 2, count);
        sumLocally(terms, sums, 1, 2, count);
      }
      Team.await(() -> carries.get(span) != null);
      carry = carries.get(span);
      for (int part = 0; part < 2; part++) {
        double last = part < parts ? carry[2 * part + 1] + sums[count - parts + part] : 0;
        next[2 * part] = carry[2 * part] + last;
        next[2 * part + 1] = finiteError(carry[2 * part], last, next[2 * part]);
      }
    } finally {
      carries.set(span + 1, next);
    }
    store(sums, carry, new Span(target, first, count), count);
  }

  private void sumLocally(Span terms, double[] sums, int part, int stride, int count) {
    double high = 0;
    double low = 0;
    int start = part;
    for (; start <= count - PLAIN_TERMS * stride; start += PLAIN_TERMS * stride) {
      double plain = 0;
      // A fixed count lets HotSpot unroll the whole loop.
      for (int term = 0; term < PLAIN_TERMS; term++) {
        int i = start + term * stride;
        plain += terms.get(i) * scale;
        sums[i] = high + (low + plain);
      }
      double sum = high + (low + plain);
      low = finiteError(high, low + plain, sum);
      high = sum;
    }
    double plain = 0;
    for (int i = start; i < count; i += stride) {
      plain += terms.get(i) * scale;
      sums[i] = high + (low + plain);
    }
  }

  private static double finiteError(double a, double b, double sum) {
    double error = TwoSum.error(a, b, sum);
    return Double.isFinite(error) ? error : 0;
  }

  /** A scaled run replaces only what overflowed, since its small terms have lost digits. */
  private void store(double[] sums, double[] carry, Span stored, int count) {
    if (parts == 1 && scale == 1) {
      double high = carry[0];
      double low = carry[1];
      for (int i = 0; i < count; i++) {
        stored.set(i, high + (low + sums[i]));
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      int at = 2 * (i & (parts - 1));
      if (scale == 1 || !Double.isFinite(stored.get(i))) {
        stored.set(i, (carry[at] + (carry[at + 1] + sums[i])) * (1 / scale));
      }
    }
  }

  /** Numbers of a row, read and written in place so that memory streams beside the additions. */
  private static final class Span {
    private final boolean single;
    private final FloatBuffer floats;
    private final DoubleBuffer doubles;

    Span(Block row, long first, int count) {
      single = row.isSingle();
      long size = single ? Float.BYTES : Double.BYTES;
      ByteBuffer bytes =
          row.data()
              .asSlice((row.index(0, 0) + first) * size, count * size)
              .asByteBuffer()
              .order(ByteOrder.nativeOrder());
      floats = bytes.asFloatBuffer();
      doubles = bytes.asDoubleBuffer();
    }

    double get(int i) {
      return single ? floats.get(i) : doubles.get(i);
    }

    void set(int i, double value) {
      if (single) {
        floats.put(i, (float) value);
      } else {
        doubles.put(i, value);
      }
    }
  }
}
