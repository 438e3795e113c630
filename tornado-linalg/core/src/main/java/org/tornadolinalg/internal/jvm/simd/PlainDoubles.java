package org.tornadolinalg.internal.jvm.simd;

import static org.tornadolinalg.internal.jvm.simd.Fma.madd;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The routines for doubles in plain loops. {@link PlainFloats} mirrors this class. */
class PlainDoubles implements InnerLoops {
  static final int LANES = LANE_BYTES / Double.BYTES;

  @Override
  public int tileRows() {
    return 2;
  }

  @Override
  public int tileCols() {
    return 4;
  }

  @Override
  public void multiplyTile(
      int depth, Numbers a, int aAt, Numbers b, int bAt, Numbers strip, int stripAt) {
    double[] as = a.doubles;
    double[] bs = b.doubles;
    double c00 = 0;
    double c01 = 0;
    double c02 = 0;
    double c03 = 0;
    double c10 = 0;
    double c11 = 0;
    double c12 = 0;
    double c13 = 0;
    for (int p = 0; p < depth; p++) {
      double a0 = as[aAt + p];
      double a1 = as[aAt + p + A_PITCH];
      double b0 = bs[bAt + 4 * p];
      c00 = madd(a0, b0, c00);
      c10 = madd(a1, b0, c10);
      double b1 = bs[bAt + 4 * p + 1];
      c01 = madd(a0, b1, c01);
      c11 = madd(a1, b1, c11);
      double b2 = bs[bAt + 4 * p + 2];
      c02 = madd(a0, b2, c02);
      c12 = madd(a1, b2, c12);
      double b3 = bs[bAt + 4 * p + 3];
      c03 = madd(a0, b3, c03);
      c13 = madd(a1, b3, c13);
    }
    storeFour(strip.doubles, stripAt, c00, c01, c02, c03);
    storeFour(strip.doubles, stripAt + STRIP_PITCH, c10, c11, c12, c13);
  }

  @Override
  public void spread(Numbers source, int from, Numbers target, int to, int step, int pieces) {
    double[] s = source.doubles;
    for (int i = 0; i < pieces; i++) {
      int at = from + 4 * i;
      storeFour(target.doubles, to + i * step, s[at], s[at + 1], s[at + 2], s[at + 3]);
    }
  }

  @Override
  public void spreadFourRows(
      MemorySegment x,
      long xAt,
      long pitch,
      Numbers target,
      int to,
      int rowStep,
      int step,
      int pieces) {
    for (int row = 0; row < 4; row++) {
      for (int i = 0; i < pieces; i++) {
        long at = xAt + row * pitch + 4L * i;
        storeFour(
            target.doubles,
            to + row * rowStep + i * step,
            number(x, at),
            number(x, at + 1),
            number(x, at + 2),
            number(x, at + 3));
      }
    }
  }

  @Override
  public final void transpose(
      Numbers source,
      int from,
      int sourcePitch,
      Numbers target,
      int to,
      int targetPitch,
      int rows,
      int cols,
      int parts) {
    double[] s = source.doubles;
    double[] t = target.doubles;
    int row = 0;
    for (int group = 4 / parts; row + group <= rows; row += group) {
      int first = from + row * sourcePitch;
      if (parts == 1) {
        transposeFourReal(s, first, sourcePitch, t, to + row, targetPitch, cols);
      } else {
        transposeTwoComplex(s, first, sourcePitch, t, to + 2 * row, targetPitch, cols);
      }
    }
    for (int i = row * parts; i < rows * parts; i++) {
      int first = from + i / parts * sourcePitch + i % parts;
      for (int j = 0; j < cols; j++) {
        t[to + j * targetPitch + i] = s[first + j * parts];
      }
    }
  }

  private static void transposeFourReal(
      double[] s, int from, int pitch, double[] t, int to, int targetPitch, int cols) {
    for (int j = 0; j < cols; j++) {
      int at = from + j;
      storeFour(
          t, to + j * targetPitch, s[at], s[at + pitch], s[at + 2 * pitch], s[at + 3 * pitch]);
    }
  }

  private static void transposeTwoComplex(
      double[] s, int from, int pitch, double[] t, int to, int targetPitch, int cols) {
    for (int j = 0; j < cols; j++) {
      int at = from + 2 * j;
      storeFour(t, to + j * targetPitch, s[at], s[at + 1], s[at + pitch], s[at + pitch + 1]);
    }
  }

  @Override
  public void update(double alpha, Numbers x, int xAt, double beta, Numbers y, int yAt, int count) {
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    for (int i = 0; i < count; i++) {
      ys[yAt + i] = madd(alpha, xs[xAt + i], beta * ys[yAt + i]);
    }
  }

  @Override
  public void updateInPlace(
      double alpha, Numbers x, int xAt, double beta, MemorySegment y, long yAt, int count) {
    for (int i = 0; i < count; i++) {
      double sum = madd(alpha, x.doubles[xAt + i], beta * number(y, yAt + i));
      y.setAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, yAt + i, sum);
    }
  }

  @Override
  public void divide(Numbers x, int xAt, double divisor, Numbers y, int yAt, int count) {
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    for (int i = 0; i < count; i++) {
      ys[yAt + i] = xs[xAt + i] / divisor;
    }
  }

  @Override
  public void addRows(
      int terms,
      Numbers weights,
      int weightsAt,
      int step,
      Numbers x,
      int xAt,
      int pitch,
      Numbers y,
      int yAt,
      int count) {
    double[] ws = weights.doubles;
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      double y0 = ys[yAt + i];
      double y1 = ys[yAt + i + 1];
      double y2 = ys[yAt + i + 2];
      double y3 = ys[yAt + i + 3];
      for (int t = 0; t < terms; t++) {
        double weight = ws[weightsAt + t * step];
        int at = xAt + t * pitch + i;
        y0 = madd(weight, xs[at], y0);
        y1 = madd(weight, xs[at + 1], y1);
        y2 = madd(weight, xs[at + 2], y2);
        y3 = madd(weight, xs[at + 3], y3);
      }
      storeFour(ys, yAt + i, y0, y1, y2, y3);
    }
    for (; i < count; i++) {
      double sum = ys[yAt + i];
      for (int t = 0; t < terms; t++) {
        sum = madd(ws[weightsAt + t * step], xs[xAt + t * pitch + i], sum);
      }
      ys[yAt + i] = sum;
    }
  }

  @Override
  public void addFourRows(
      Numbers weights,
      int weightsAt,
      int step,
      MemorySegment x,
      long xAt,
      long pitch,
      Numbers y,
      int yAt,
      int count) {
    double w0 = weights.doubles[weightsAt];
    double w1 = weights.doubles[weightsAt + step];
    double w2 = weights.doubles[weightsAt + 2 * step];
    double w3 = weights.doubles[weightsAt + 3 * step];
    double[] ys = y.doubles;
    for (int i = 0; i < count; i++) {
      double sum = madd(w0, number(x, xAt + i), ys[yAt + i]);
      sum = madd(w1, number(x, xAt + pitch + i), sum);
      sum = madd(w2, number(x, xAt + 2 * pitch + i), sum);
      ys[yAt + i] = madd(w3, number(x, xAt + 3 * pitch + i), sum);
    }
  }

  @Override
  public void foldFourRows(
      MemorySegment x, long xAt, long pitch, Numbers y, int yAt, int count, Numbers lanes) {
    double[] sums = lanes.doubles;
    for (int lane = 0; lane < Math.min(LANES, count); lane++) {
      double s0 = sums[lane];
      double s1 = sums[lane + LANES];
      double s2 = sums[lane + 2 * LANES];
      double s3 = sums[lane + 3 * LANES];
      for (int i = lane; i < count; i += LANES) {
        double factor = y.doubles[yAt + i];
        s0 = madd(number(x, xAt + i), factor, s0);
        s1 = madd(number(x, xAt + pitch + i), factor, s1);
        s2 = madd(number(x, xAt + 2 * pitch + i), factor, s2);
        s3 = madd(number(x, xAt + 3 * pitch + i), factor, s3);
      }
      sums[lane] = s0;
      sums[lane + LANES] = s1;
      sums[lane + 2 * LANES] = s2;
      sums[lane + 3 * LANES] = s3;
    }
  }

  private static double number(MemorySegment segment, long index) {
    return segment.getAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, index);
  }

  private static void storeFour(
      double[] target, int at, double v0, double v1, double v2, double v3) {
    target[at] = v0;
    target[at + 1] = v1;
    target[at + 2] = v2;
    target[at + 3] = v3;
  }
}
