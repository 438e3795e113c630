package org.tornadolinalg.internal.jvm.simd;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The routines for doubles in the Vector API; loaded by name. {@link VectorFloats} mirrors this
 * class. What is left over after the last whole vector goes to the plain loops.
 */
final class VectorDoubles extends PlainDoubles {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int WIDTH = SPECIES.length();
  private static final int TILE_COLS = 2 * WIDTH;

  /** No wider than the lanes of a fold, whose number fixes the order of its additions. */
  private static final VectorSpecies<Double> FOLD =
      WIDTH > LANES ? DoubleVector.SPECIES_256 : SPECIES;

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
    sixByTwo(depth, a.doubles, aAt, b.doubles, bAt, strip.doubles, stripAt);
  }

  /** Twelve sums, two vectors of B and one of A: all but one of the 16 registers of AVX2. */
  private static void sixByTwo(
      int depth, double[] a, int aAt, double[] b, int bAt, double[] c, int cAt) {
    DoubleVector zero = DoubleVector.zero(SPECIES);
    DoubleVector c00 = zero;
    DoubleVector c01 = zero;
    DoubleVector c10 = zero;
    DoubleVector c11 = zero;
    DoubleVector c20 = zero;
    DoubleVector c21 = zero;
    DoubleVector c30 = zero;
    DoubleVector c31 = zero;
    DoubleVector c40 = zero;
    DoubleVector c41 = zero;
    DoubleVector c50 = zero;
    DoubleVector c51 = zero;
    for (int p = 0; p < depth; p++) {
      DoubleVector b0 = fromArray(SPECIES, b, bAt + p * TILE_COLS);
      DoubleVector b1 = fromArray(SPECIES, b, bAt + p * TILE_COLS + WIDTH);
      DoubleVector a0 = broadcast(SPECIES, a[aAt + p]);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      DoubleVector a1 = broadcast(SPECIES, a[aAt + p + A_PITCH]);
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      DoubleVector a2 = broadcast(SPECIES, a[aAt + p + 2 * A_PITCH]);
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      DoubleVector a3 = broadcast(SPECIES, a[aAt + p + 3 * A_PITCH]);
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      DoubleVector a4 = broadcast(SPECIES, a[aAt + p + 4 * A_PITCH]);
      c40 = madd(a4, b0, c40);
      c41 = madd(a4, b1, c41);
      DoubleVector a5 = broadcast(SPECIES, a[aAt + p + 5 * A_PITCH]);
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
    double[] s = source.doubles;
    double[] t = target.doubles;
    for (int i = 0; i < pieces; i++) {
      fromArray(SPECIES, s, from + i * TILE_COLS).intoArray(t, to + i * step);
      fromArray(SPECIES, s, from + i * TILE_COLS + WIDTH).intoArray(t, to + i * step + WIDTH);
    }
  }

  @Override
  public void update(double alpha, Buffer x, int xAt, double beta, Buffer y, int yAt, int count) {
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    DoubleVector alphas = broadcast(SPECIES, alpha);
    DoubleVector betas = broadcast(SPECIES, beta);
    int whole = SPECIES.loopBound(count);
    for (int i = 0; i < whole; i += WIDTH) {
      DoubleVector scaled = fromArray(SPECIES, ys, yAt + i).mul(betas);
      madd(alphas, fromArray(SPECIES, xs, xAt + i), scaled).intoArray(ys, yAt + i);
    }
    super.update(alpha, x, xAt + whole, beta, y, yAt + whole, count - whole);
  }

  @Override
  public void divide(Buffer x, int xAt, double divisor, Buffer y, int yAt, int count) {
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    DoubleVector divisors = broadcast(SPECIES, divisor);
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
    double[] ws = weights.doubles;
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    int i = 0;
    for (; i + 4 * WIDTH <= count; i += 4 * WIDTH) {
      DoubleVector y0 = fromArray(SPECIES, ys, yAt + i);
      DoubleVector y1 = fromArray(SPECIES, ys, yAt + i + WIDTH);
      DoubleVector y2 = fromArray(SPECIES, ys, yAt + i + 2 * WIDTH);
      DoubleVector y3 = fromArray(SPECIES, ys, yAt + i + 3 * WIDTH);
      for (int t = 0; t < terms; t++) {
        DoubleVector weight = broadcast(SPECIES, ws[weightsAt + t * step]);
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
    double[] xs = x.doubles;
    double[] ys = y.doubles;
    for (int lane = 0; lane < LANES; lane += FOLD.length()) {
      DoubleVector s0 = DoubleVector.zero(FOLD);
      DoubleVector s1 = s0;
      DoubleVector s2 = s0;
      DoubleVector s3 = s0;
      for (int i = lane; i < count; i += 4 * LANES) {
        s0 = addProducts(xs, xAt + i, ys, yAt + i, s0);
        s1 = addProducts(xs, xAt + i + LANES, ys, yAt + i + LANES, s1);
        s2 = addProducts(xs, xAt + i + 2 * LANES, ys, yAt + i + 2 * LANES, s2);
        s3 = addProducts(xs, xAt + i + 3 * LANES, ys, yAt + i + 3 * LANES, s3);
      }
      s0.add(s1).add(s2.add(s3)).intoArray(lanes.doubles, lane);
    }
  }

  private static DoubleVector addProducts(
      double[] x, int xAt, double[] y, int yAt, DoubleVector sum) {
    return madd(fromArray(FOLD, x, xAt), fromArray(FOLD, y, yAt), sum);
  }

  private static DoubleVector madd(DoubleVector a, DoubleVector b, DoubleVector c) {
    return Fma.IN_HARDWARE ? a.fma(b, c) : a.mul(b).add(c);
  }
}
