package org.tornadolinalg.internal.jvm.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The routines for floats in the Vector API; loaded by name. {@link VectorDoubles} mirrors this
 * class. What is left over after the last whole vector goes to the plain loops.
 */
final class VectorFloats extends PlainFloats {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();
  private static final int WIDTH = SPECIES.length();
  private static final int TILE_COLS = 2 * WIDTH;

  /** A tile of 6 rows fills 16 registers; one of 8 hides the latency of processors that have 32. */
  private static final boolean TALL = VectorApi.has32Registers();

  /** No wider than the lanes of a fold, whose number fixes the order of its additions. */
  private static final VectorSpecies<Float> FOLD =
      WIDTH > LANES ? FloatVector.SPECIES_256 : SPECIES;

  @Override
  public int tileRows() {
    return TALL ? 8 : 6;
  }

  @Override
  public int tileCols() {
    return TILE_COLS;
  }

  @Override
  public void multiplyTile(
      int depth, Numbers a, int aAt, Numbers b, int bAt, Numbers strip, int stripAt) {
    float[] as = a.floats;
    float[] bs = b.floats;
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector c00 = zero;
    FloatVector c01 = zero;
    FloatVector c10 = zero;
    FloatVector c11 = zero;
    FloatVector c20 = zero;
    FloatVector c21 = zero;
    FloatVector c30 = zero;
    FloatVector c31 = zero;
    FloatVector c40 = zero;
    FloatVector c41 = zero;
    FloatVector c50 = zero;
    FloatVector c51 = zero;
    FloatVector c60 = zero;
    FloatVector c61 = zero;
    FloatVector c70 = zero;
    FloatVector c71 = zero;
    // Neither index of A counts the loop, so their range checks stay in it. That is meant: left
    // free, HotSpot loads all of A first and spills two sums, which more than halves the speed.
    int top = aAt;
    int mid = aAt + 3 * A_PITCH;
    for (int q = bAt; q < bAt + depth * TILE_COLS; q += TILE_COLS, top++, mid++) {
      FloatVector b0 = fromArray(SPECIES, bs, q);
      FloatVector b1 = fromArray(SPECIES, bs, q + WIDTH);
      FloatVector a0 = broadcast(SPECIES, as[top]);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      FloatVector a1 = broadcast(SPECIES, as[top + A_PITCH]);
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      FloatVector a2 = broadcast(SPECIES, as[top + 2 * A_PITCH]);
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      FloatVector a3 = broadcast(SPECIES, as[mid]);
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      FloatVector a4 = broadcast(SPECIES, as[mid + A_PITCH]);
      c40 = madd(a4, b0, c40);
      c41 = madd(a4, b1, c41);
      FloatVector a5 = broadcast(SPECIES, as[mid + 2 * A_PITCH]);
      c50 = madd(a5, b0, c50);
      c51 = madd(a5, b1, c51);
      if (TALL) {
        FloatVector a6 = broadcast(SPECIES, as[mid + 3 * A_PITCH]);
        c60 = madd(a6, b0, c60);
        c61 = madd(a6, b1, c61);
        FloatVector a7 = broadcast(SPECIES, as[mid + 4 * A_PITCH]);
        c70 = madd(a7, b0, c70);
        c71 = madd(a7, b1, c71);
      }
    }
    float[] c = strip.floats;
    c00.intoArray(c, stripAt);
    c01.intoArray(c, stripAt + WIDTH);
    c10.intoArray(c, stripAt + STRIP_PITCH);
    c11.intoArray(c, stripAt + STRIP_PITCH + WIDTH);
    c20.intoArray(c, stripAt + 2 * STRIP_PITCH);
    c21.intoArray(c, stripAt + 2 * STRIP_PITCH + WIDTH);
    c30.intoArray(c, stripAt + 3 * STRIP_PITCH);
    c31.intoArray(c, stripAt + 3 * STRIP_PITCH + WIDTH);
    c40.intoArray(c, stripAt + 4 * STRIP_PITCH);
    c41.intoArray(c, stripAt + 4 * STRIP_PITCH + WIDTH);
    c50.intoArray(c, stripAt + 5 * STRIP_PITCH);
    c51.intoArray(c, stripAt + 5 * STRIP_PITCH + WIDTH);
    if (TALL) {
      c60.intoArray(c, stripAt + 6 * STRIP_PITCH);
      c61.intoArray(c, stripAt + 6 * STRIP_PITCH + WIDTH);
      c70.intoArray(c, stripAt + 7 * STRIP_PITCH);
      c71.intoArray(c, stripAt + 7 * STRIP_PITCH + WIDTH);
    }
  }

  @Override
  public void spread(Numbers source, int from, Numbers target, int to, int step, int pieces) {
    float[] s = source.floats;
    float[] t = target.floats;
    for (int i = 0; i < pieces; i++) {
      fromArray(SPECIES, s, from + i * TILE_COLS).intoArray(t, to + i * step);
      fromArray(SPECIES, s, from + i * TILE_COLS + WIDTH).intoArray(t, to + i * step + WIDTH);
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
    float[] t = target.floats;
    long gap = pitch * Float.BYTES;
    for (int i = 0; i < pieces; i++) {
      long at = xAt * Float.BYTES + (long) i * TILE_COLS * Float.BYTES;
      int place = to + i * step;
      copyPiece(x, at, t, place);
      copyPiece(x, at + gap, t, place + rowStep);
      copyPiece(x, at + 2 * gap, t, place + 2 * rowStep);
      copyPiece(x, at + 3 * gap, t, place + 3 * rowStep);
    }
  }

  private static void copyPiece(MemorySegment x, long byteOffset, float[] target, int to) {
    fromMemorySegment(SPECIES, x, byteOffset, ORDER).intoArray(target, to);
    fromMemorySegment(SPECIES, x, byteOffset + SPECIES.vectorByteSize(), ORDER)
        .intoArray(target, to + WIDTH);
  }

  @Override
  public void update(double alpha, Numbers x, int xAt, double beta, Numbers y, int yAt, int count) {
    float[] xs = x.floats;
    float[] ys = y.floats;
    FloatVector alphas = broadcast(SPECIES, (float) alpha);
    FloatVector betas = broadcast(SPECIES, (float) beta);
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += WIDTH) {
      FloatVector scaled = fromArray(SPECIES, ys, yAt + i).mul(betas);
      madd(alphas, fromArray(SPECIES, xs, xAt + i), scaled).intoArray(ys, yAt + i);
    }
    super.update(alpha, x, xAt + whole, beta, y, yAt + whole, count - whole);
  }

  @Override
  public void updateInPlace(
      double alpha, Numbers x, int xAt, double beta, MemorySegment y, long yAt, int count) {
    float[] xs = x.floats;
    FloatVector alphas = broadcast(SPECIES, (float) alpha);
    FloatVector betas = broadcast(SPECIES, (float) beta);
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += WIDTH) {
      long at = yAt * Float.BYTES + (long) i * Float.BYTES;
      FloatVector scaled = fromMemorySegment(SPECIES, y, at, ORDER).mul(betas);
      madd(alphas, fromArray(SPECIES, xs, xAt + i), scaled).intoMemorySegment(y, at, ORDER);
    }
    if (whole < count) {
      super.updateInPlace(alpha, x, xAt + whole, beta, y, yAt + whole, count - whole);
    }
  }

  @Override
  public void divide(Numbers x, int xAt, double divisor, Numbers y, int yAt, int count) {
    float[] xs = x.floats;
    float[] ys = y.floats;
    FloatVector divisors = broadcast(SPECIES, (float) divisor);
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += WIDTH) {
      fromArray(SPECIES, xs, xAt + i).div(divisors).intoArray(ys, yAt + i);
    }
    super.divide(x, xAt + whole, divisor, y, yAt + whole, count - whole);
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
    float[] ws = weights.floats;
    float[] xs = x.floats;
    float[] ys = y.floats;
    int i = 0;
    for (; i + 8 * WIDTH <= count; i += 8 * WIDTH) {
      FloatVector y0 = fromArray(SPECIES, ys, yAt + i);
      FloatVector y1 = fromArray(SPECIES, ys, yAt + i + WIDTH);
      FloatVector y2 = fromArray(SPECIES, ys, yAt + i + 2 * WIDTH);
      FloatVector y3 = fromArray(SPECIES, ys, yAt + i + 3 * WIDTH);
      FloatVector y4 = fromArray(SPECIES, ys, yAt + i + 4 * WIDTH);
      FloatVector y5 = fromArray(SPECIES, ys, yAt + i + 5 * WIDTH);
      FloatVector y6 = fromArray(SPECIES, ys, yAt + i + 6 * WIDTH);
      FloatVector y7 = fromArray(SPECIES, ys, yAt + i + 7 * WIDTH);
      for (int t = 0; t < terms; t++) {
        FloatVector weight = broadcast(SPECIES, ws[weightsAt + t * step]);
        int at = xAt + t * pitch + i;
        y0 = madd(weight, fromArray(SPECIES, xs, at), y0);
        y1 = madd(weight, fromArray(SPECIES, xs, at + WIDTH), y1);
        y2 = madd(weight, fromArray(SPECIES, xs, at + 2 * WIDTH), y2);
        y3 = madd(weight, fromArray(SPECIES, xs, at + 3 * WIDTH), y3);
        y4 = madd(weight, fromArray(SPECIES, xs, at + 4 * WIDTH), y4);
        y5 = madd(weight, fromArray(SPECIES, xs, at + 5 * WIDTH), y5);
        y6 = madd(weight, fromArray(SPECIES, xs, at + 6 * WIDTH), y6);
        y7 = madd(weight, fromArray(SPECIES, xs, at + 7 * WIDTH), y7);
      }
      y0.intoArray(ys, yAt + i);
      y1.intoArray(ys, yAt + i + WIDTH);
      y2.intoArray(ys, yAt + i + 2 * WIDTH);
      y3.intoArray(ys, yAt + i + 3 * WIDTH);
      y4.intoArray(ys, yAt + i + 4 * WIDTH);
      y5.intoArray(ys, yAt + i + 5 * WIDTH);
      y6.intoArray(ys, yAt + i + 6 * WIDTH);
      y7.intoArray(ys, yAt + i + 7 * WIDTH);
    }
    for (; i + 2 * WIDTH <= count; i += 2 * WIDTH) {
      FloatVector y0 = fromArray(SPECIES, ys, yAt + i);
      FloatVector y1 = fromArray(SPECIES, ys, yAt + i + WIDTH);
      for (int t = 0; t < terms; t++) {
        FloatVector weight = broadcast(SPECIES, ws[weightsAt + t * step]);
        int at = xAt + t * pitch + i;
        y0 = madd(weight, fromArray(SPECIES, xs, at), y0);
        y1 = madd(weight, fromArray(SPECIES, xs, at + WIDTH), y1);
      }
      y0.intoArray(ys, yAt + i);
      y1.intoArray(ys, yAt + i + WIDTH);
    }
    super.addRows(terms, weights, weightsAt, step, x, xAt + i, pitch, y, yAt + i, count - i);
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
    FloatVector w0 = broadcast(SPECIES, weights.floats[weightsAt]);
    FloatVector w1 = broadcast(SPECIES, weights.floats[weightsAt + step]);
    FloatVector w2 = broadcast(SPECIES, weights.floats[weightsAt + 2 * step]);
    FloatVector w3 = broadcast(SPECIES, weights.floats[weightsAt + 3 * step]);
    float[] ys = y.floats;
    long gap = pitch * Float.BYTES;
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += WIDTH) {
      long at = xAt * Float.BYTES + (long) i * Float.BYTES;
      FloatVector sum = fromArray(SPECIES, ys, yAt + i);
      sum = madd(w0, fromMemorySegment(SPECIES, x, at, ORDER), sum);
      sum = madd(w1, fromMemorySegment(SPECIES, x, at + gap, ORDER), sum);
      sum = madd(w2, fromMemorySegment(SPECIES, x, at + 2 * gap, ORDER), sum);
      sum = madd(w3, fromMemorySegment(SPECIES, x, at + 3 * gap, ORDER), sum);
      sum.intoArray(ys, yAt + i);
    }
    if (whole < count) {
      super.addFourRows(
          weights, weightsAt, step, x, xAt + whole, pitch, y, yAt + whole, count - whole);
    }
  }

  @Override
  public void foldFourRows(
      MemorySegment x, long xAt, long pitch, Numbers y, int yAt, int count, Numbers lanes) {
    float[] ys = y.floats;
    float[] sums = lanes.floats;
    long gap = pitch * Float.BYTES;
    int whole = count & -LANES;
    for (int lane = 0; lane < LANES; lane += FOLD.length()) {
      FloatVector s0 = fromArray(FOLD, sums, lane);
      FloatVector s1 = fromArray(FOLD, sums, lane + LANES);
      FloatVector s2 = fromArray(FOLD, sums, lane + 2 * LANES);
      FloatVector s3 = fromArray(FOLD, sums, lane + 3 * LANES);
      for (int i = lane; i < whole; i += LANES) {
        long at = xAt * Float.BYTES + (long) i * Float.BYTES;
        FloatVector factor = fromArray(FOLD, ys, yAt + i);
        s0 = madd(fromMemorySegment(FOLD, x, at, ORDER), factor, s0);
        s1 = madd(fromMemorySegment(FOLD, x, at + gap, ORDER), factor, s1);
        s2 = madd(fromMemorySegment(FOLD, x, at + 2 * gap, ORDER), factor, s2);
        s3 = madd(fromMemorySegment(FOLD, x, at + 3 * gap, ORDER), factor, s3);
      }
      s0.intoArray(sums, lane);
      s1.intoArray(sums, lane + LANES);
      s2.intoArray(sums, lane + 2 * LANES);
      s3.intoArray(sums, lane + 3 * LANES);
    }
    if (whole < count) {
      super.foldFourRows(x, xAt + whole, pitch, y, yAt + whole, count - whole, lanes);
    }
  }

  private static FloatVector madd(FloatVector a, FloatVector b, FloatVector c) {
    return Fma.IN_HARDWARE ? a.fma(b, c) : a.mul(b).add(c);
  }
}
