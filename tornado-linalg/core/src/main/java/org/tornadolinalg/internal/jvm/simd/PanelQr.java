package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.FoldFourRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.spi.Routine;

/**
 * {@link Routine#QR_PANEL}, where the panel lies. A complex vector v is followed by i·v, so that
 * real loops serve: the parts of {@code vᴴ·x} are the real dot products of x with the two.
 */
final class PanelQr {
  /** The products that one running sum takes before it is gathered. */
  private static final int TERMS = 256;

  private final Workspace workspace;

  /** The panel's transpose, whose rows are runs of native memory. */
  private final Block columns;

  private final int parts;
  private final int width;
  private final boolean single;
  private final Numbers v;

  /** Row j holds column j of T, and of R. */
  private final Numbers t;

  private final Numbers r;

  /** The parts of {@code vᴴ} times each column. */
  private final double[] dots;

  private PanelQr(Workspace workspace, Block panel) {
    this.workspace = workspace;
    columns = panel.transposed();
    parts = panel.parts();
    width = panel.cols();
    single = workspace.loops.single;
    v = workspace.right.reserve(panel.rows() * parts * parts);
    t = new Numbers(single, width * width * parts);
    r = new Numbers(single, width * width * parts);
    dots = new double[2 * width];
  }

  /** Writes zeros below R's diagonal too. */
  static void factor(Workspace workspace, Block panel, Block triangle, Block corner) {
    PanelQr qr = new PanelQr(workspace, panel);
    int n = panel.cols();
    for (int j = 0; j < n; j++) {
      qr.reduce(j);
    }
    workspace.store(triangle.transposed(), 0, 0, n, n, qr.t, 0, n * qr.parts);
    workspace.store(corner.transposed(), 0, 0, n, n, qr.r, 0, n * qr.parts);
  }

  private void reduce(int j) {
    int length = columns.cols() - j;
    int count = length * parts;
    int diagonal = (j * width + j) * parts;
    workspace.load(columns, j, 0, 1, j + 1, r, j * width * parts, width * parts);
    workspace.store(columns, j, 0, 1, j + 1, t, j * width * parts, width * parts);
    workspace.load(columns, j, j, 1, length, v, 0, count);
    double re = r.get(diagonal);
    double im = parts == 2 ? r.get(diagonal + 1) : 0;
    v.fill(0, parts, 0);
    double tail = normOfV(j, count);
    double norm = Math.hypot(Math.hypot(re, im), tail);
    // The matrix is scaled near 1, so a column this small is nothing beside its rounding errors.
    boolean unchanged = norm < (single ? 0x1p-100 : 0x1p-900) || (tail == 0 && im == 0);
    double beta = unchanged ? re : re < 0 ? norm : -norm;
    r.fill(diagonal, parts, 0);
    r.set(diagonal, beta);
    if (unchanged) {
      v.fill(0, count, 0);
    } else {
      divideV(count, re - beta, im);
    }
    v.set(0, 1);
    workspace.store(columns, j, j, 1, length, v, 0, count);
    if (!unchanged) {
      reflect(j, count, (beta - re) / beta, -im / beta);
    }
  }

  /** Returns the norm of v, which the column holds too. Tiny numbers are magnified. */
  private double normOfV(int j, int count) {
    dotProducts(j, 1, j, 0, count, 0);
    if (dots[2 * j] >= (single ? 0x1p-60 : 0x1p-600)) {
      return Math.sqrt(dots[2 * j]);
    }
    double magnifier = single ? 0x1p70 : 0x1p600;
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += v.get(i) * magnifier * (v.get(i) * magnifier);
    }
    return Math.sqrt(sum) / magnifier;
  }

  /** Divides v by a number whose real part is the larger. */
  private void divideV(int count, double re, double im) {
    double ratio = im / re;
    double scale = 1 / (re + im * ratio);
    if (parts == 2) {
      v.timesI(0, count, count);
    }
    workspace
        .loops
        .update
        .fastest(count)
        .run(-ratio * scale, v, (parts - 1) * count, scale, v, 0, count);
  }

  /** Applies the adjoint of {@code I - tau·v·vᴴ} to the later columns, and extends T. */
  private void reflect(int j, int count, double tauRe, double tauIm) {
    if (parts == 2) {
      v.timesI(0, count, count);
    }
    for (int part = 0; part < parts; part++) {
      dotProducts(0, width, j, part * count, count, part);
    }
    for (int c = j + 1; c < width; c++) {
      double re = tauRe * dots[2 * c] + tauIm * dots[2 * c + 1];
      double im = tauRe * dots[2 * c + 1] - tauIm * dots[2 * c];
      for (int part = 0; part < parts; part++) {
        workspace.update(
            part == 0 ? -re : -im, v, part * count, count, 1, columns, c, j, 1, count / parts);
      }
    }
    // T's new column is -tau·T·Vᴴ·v above tau.
    for (int i = 0; i <= j; i++) {
      double re = i == j ? -1 : 0;
      double im = 0;
      for (int p = i; p < j; p++) {
        double entryRe = t.get((p * width + i) * parts);
        double entryIm = parts == 2 ? t.get((p * width + i) * 2 + 1) : 0;
        re += entryRe * dots[2 * p] + entryIm * dots[2 * p + 1];
        im += entryIm * dots[2 * p] - entryRe * dots[2 * p + 1];
      }
      t.set((j * width + i) * parts, tauIm * im - tauRe * re);
      if (parts == 2) {
        t.set((j * width + i) * 2 + 1, -tauRe * im - tauIm * re);
      }
    }
  }

  /** Sets one part of the dots of some columns, from a row on, with the numbers at a place in v. */
  private void dotProducts(int first, int many, int row, int at, int count, int part) {
    FoldFourRows.Form fold = workspace.loops.foldFourRows.fastest((long) many * count);
    int sums = workspace.loops.line;
    Numbers running = workspace.result.reserve(4 * sums);
    int step = many < 4 ? 1 : 4;
    long pitch = many < 4 ? 0 : (long) columns.rowStride() * parts;
    for (int next = 0; next < many; next += step) {
      int c = first + Math.min(next, many - step);
      for (int from = 0; from < count; from += TERMS * sums) {
        running.fill(0, 4 * sums, 0);
        fold.run(
            columns.data(),
            columns.index(c, row) + from,
            pitch,
            v,
            at + from,
            running,
            0,
            Math.min(TERMS * sums, count - from),
            1);
        for (int i = 0; i < step; i++) {
          int place = 2 * (c + i) + part;
          dots[place] = (from == 0 ? 0 : dots[place]) + running.sum(i * sums, 1, sums);
        }
      }
    }
  }
}
