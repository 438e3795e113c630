package org.tornadolinalg.internal.jvm.simd;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The routines for floats in the Vector API; loaded by name. {@link VectorDoubles} mirrors this
 * class. What is left over after the last whole vector goes to the plain loops.
 */
final class VectorFloats extends PlainFloats {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();
  private static final int TILE_COLS = 2 * WIDTH;

  /** No wider than the lanes of a fold, whose number fixes the order of its additions. */
  private static final VectorSpecies<Float> FOLD =
      WIDTH > LANES ? FloatVector.SPECIES_256 : SPECIES;

  @Override
  public int tileRows() {
    return 6;
  }

  @Override
  public int tileCols() {
    return TILE_COLS;
  }

  @Override
  public void multiplyTile(
      int depth, Buffer a, int aAt, Buffer b, int bAt, Buffer strip, int stripAt) {
    sixByTwo(depth, a.floats, aAt, b.floats, bAt, strip.floats, stripAt);
  }

  /** Twelve sums, two vectors of B and one of A: all but one of the 16 registers of AVX2. */
  private static void sixByTwo(
      int depth, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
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
    for (int p = 0; p < depth; p++) {
      FloatVector b0 = fromArray(SPECIES, b, bAt + p * TILE_COLS);
      FloatVector b1 = fromArray(SPECIES, b, bAt + p * TILE_COLS + WIDTH);
      FloatVector a0 = broadcast(SPECIES, a[aAt + p]);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      FloatVector a1 = broadcast(SPECIES, a[aAt + p + A_PITCH]);
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      FloatVector a2 = broadcast(SPECIES, a[aAt + p + 2 * A_PITCH]);
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      FloatVector a3 = broadcast(SPECIES, a[aAt + p + 3 * A_PITCH]);
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      FloatVector a4 = broadcast(SPECIES, a[aAt + p + 4 * A_PITCH]);
      c40 = madd(a4, b0, c40);
      c41 = madd(a4, b1, c41);
      FloatVector a5 = broadcast(SPECIES, a[aAt + p + 5 * A_PITCH]);
      c50 = madd(a5, b0, c50);
      c51 = madd(a5, b1, c51);
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c10.intoArray(c, cAt + STRIP_PITCH);
    c11.intoArray(c, cAt + STRIP_PITCH + WIDTH);
    c20.intoArray(c, cAt + 2 * STRIP_PITCH);
    c21.intoArray(c, cAt + 2 * STRIP_PITCH + WIDTH);
    c30.intoArray(c, cAt + 3 * STRIP_PITCH);
    c31.intoArray(c, cAt + 3 * STRIP_PITCH + WIDTH);
    c40.intoArray(c, cAt + 4 * STRIP_PITCH);
    c41.intoArray(c, cAt + 4 * STRIP_PITCH + WIDTH);
    c50.intoArray(c, cAt + 5 * STRIP_PITCH);
    c51.intoArray(c, cAt + 5 * STRIP_PITCH + WIDTH);
  }

  @Override
  public void spread(Buffer source, int from, Buffer target, int to, int step, int pieces) {
    float[] s = source.floats;
    float[] t = target.floats;
    for (int i = 0; i < pieces; i++) {
      fromArray(SPECIES, s, from + i * TILE_COLS).intoArray(t, to + i * step);
      fromArray(SPECIES, s, from + i * TILE_COLS + WIDTH).intoArray(t, to + i * step + WIDTH);
    }
  }

  @Override
  public void update(double alpha, Buffer x, int xAt, double beta, Buffer y, int yAt, int count) {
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
  public void divide(Buffer x, int xAt, double divisor, Buffer y, int yAt, int count) {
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
      Buffer weights,
      int weightsAt,
      int step,
      Buffer x,
      int xAt,
      int pitch,
      Buffer y,
      int yAt,
      int count) {
    float[] ws = weights.floats;
    float[] xs = x.floats;
    float[] ys = y.floats;
    int i = 0;
    for (; i + 4 * WIDTH <= count; i += 4 * WIDTH) {
      FloatVector y0 = fromArray(SPECIES, ys, yAt + i);
      FloatVector y1 = fromArray(SPECIES, ys, yAt + i + WIDTH);
      FloatVector y2 = fromArray(SPECIES, ys, yAt + i + 2 * WIDTH);
      FloatVector y3 = fromArray(SPECIES, ys, yAt + i + 3 * WIDTH);
      for (int t = 0; t < terms; t++) {
        FloatVector weight = broadcast(SPECIES, ws[weightsAt + t * step]);
        int at = xAt + t * pitch + i;
        y0 = madd(weight, fromArray(SPECIES, xs, at), y0);
        y1 = madd(weight, fromArray(SPECIES, xs, at + WIDTH), y1);
        y2 = madd(weight, fromArray(SPECIES, xs, at + 2 * WIDTH), y2);
        y3 = madd(weight, fromArray(SPECIES, xs, at + 3 * WIDTH), y3);
      }
      y0.intoArray(ys, yAt + i);
      y1.intoArray(ys, yAt + i + WIDTH);
      y2.intoArray(ys, yAt + i + 2 * WIDTH);
      y3.intoArray(ys, yAt + i + 3 * WIDTH);
    }
    super.addRows(terms, weights, weightsAt, step, x, xAt + i, pitch, y, yAt + i, count - i);
  }

  @Override
  public void foldProducts(Buffer x, int xAt, Buffer y, int yAt, int count, Buffer lanes) {
    float[] xs = x.floats;
    float[] ys = y.floats;
    for (int lane = 0; lane < LANES; lane += FOLD.length()) {
      FloatVector s0 = FloatVector.zero(FOLD);
      FloatVector s1 = s0;
      FloatVector s2 = s0;
      FloatVector s3 = s0;
      for (int i = lane; i < count; i += 4 * LANES) {
        s0 = addProducts(xs, xAt + i, ys, yAt + i, s0);
        s1 = addProducts(xs, xAt + i + LANES, ys, yAt + i + LANES, s1);
        s2 = addProducts(xs, xAt + i + 2 * LANES, ys, yAt + i + 2 * LANES, s2);
        s3 = addProducts(xs, xAt + i + 3 * LANES, ys, yAt + i + 3 * LANES, s3);
      }
      s0.add(s1).add(s2.add(s3)).intoArray(lanes.floats, lane);
    }
  }

  private static FloatVector addProducts(float[] x, int xAt, float[] y, int yAt, FloatVector sum) {
    return madd(fromArray(FOLD, x, xAt), fromArray(FOLD, y, yAt), sum);
  }

  private static FloatVector madd(FloatVector a, FloatVector b, FloatVector c) {
    return Fma.IN_HARDWARE ? a.fma(b, c) : a.mul(b).add(c);
  }
}
