package org.tornadolinalg.internal.jvm.spectral;

import org.jspecify.annotations.Nullable;

/**
 * Implicitly shifted QR iteration on a range of a real band matrix, given by its diagonal d and its
 * off-diagonal e. The values replace d, unsorted. Rotations are applied to the columns of the
 * bases, which are numbered like d.
 */
final class QrIteration {
  private static final double ROUNDOFF = 0x1p-53;

  /** Nothing beside a matrix of norm 1, yet large enough that a bulge does not underflow. */
  private static final double NEGLIGIBLE = 0x1p-200;

  private static final int MAX_SWEEPS_PER_VALUE = 40;

  private enum Band {
    TRIDIAGONAL,
    SQUARED,
    BIDIAGONAL
  }

  private final double[] d;
  private final double[] e;
  private final @Nullable LeafBasis left;
  private final @Nullable LeafBasis right;

  QrIteration(double[] d, double[] e, @Nullable LeafBasis left, @Nullable LeafBasis right) {
    this.d = d;
    this.e = e;
    this.left = left;
    this.right = right;
  }

  /** Diagonalises rows {@code from} to {@code to}, exclusive, of a symmetric tridiagonal matrix. */
  boolean tridiagonal(int from, int to) {
    return iterate(from, to, Band.TRIDIAGONAL);
  }

  /**
   * Finds the values alone of a tridiagonal matrix, by sweeps on the squares of e (Pal, Walker and
   * Kahan). With no square root, a step waits half as long for the last.
   */
  static boolean eigenvalues(double[] d, double[] e) {
    for (int i = 0; i < e.length; i++) {
      e[i] *= e[i];
    }
    return new QrIteration(d, e, null, null).iterate(0, d.length, Band.SQUARED);
  }

  /**
   * Diagonalises rows {@code from} to {@code to}, exclusive, of an upper bidiagonal matrix. If it
   * is {@code wide}, it has column {@code to} as well, whose right vector ends as the null vector.
   */
  boolean bidiagonal(int from, int to, boolean wide) {
    if (wide) {
      clearColumn(from, to);
    }
    boolean converged = iterate(from, to, Band.BIDIAGONAL);
    for (int j = from; j < to; j++) {
      if (d[j] < 0 && left != null) {
        left.negate(j);
      }
      d[j] = Math.abs(d[j]);
    }
    return converged;
  }

  private boolean iterate(int from, int to, Band band) {
    int sweepsLeft = MAX_SWEEPS_PER_VALUE * (to - from);
    int last = to - 1;
    while (last > from) {
      int first = last;
      while (first > from && !splitAfter(first - 1, band)) {
        first--;
      }
      if (first == last) {
        Runner.checkInterrupt();
        last--;
      } else if (sweepsLeft-- == 0) {
        return false;
      } else if (band == Band.SQUARED) {
        rootFreeSweep(first, last);
      } else if (band == Band.TRIDIAGONAL) {
        tridiagonalSweep(first, last);
      } else if (!splitAtZeroDiagonal(first, last)) {
        bidiagonalSweep(first, last);
      }
    }
    return true;
  }

  private boolean splitAfter(int i, Band band) {
    double negligible = ROUNDOFF * (Math.abs(d[i]) + Math.abs(d[i + 1])) + NEGLIGIBLE;
    if (Math.abs(e[i]) <= (band == Band.SQUARED ? negligible * negligible : negligible)) {
      e[i] = 0;
      return true;
    }
    return false;
  }

  /** Returns the eigenvalue of {@code [[a, b], [b, c]]} that is nearer to c. */
  private static double wilkinsonShift(double a, double b, double c) {
    double half = (a - c) / 2;
    return c - b * (b / (half + Math.copySign(Rotation.of(half, b).length(), half)));
  }

  private void tridiagonalSweep(int first, int last) {
    double x = d[first] - wilkinsonShift(d[last - 1], e[last - 1], d[last]);
    double bulge = e[first];
    for (int i = first; i < last; i++) {
      Rotation rotation = Rotation.of(x, bulge);
      double c = rotation.cos();
      double s = rotation.sin();
      if (i > first) {
        e[i - 1] = rotation.length();
      }
      // The trace is kept: what one diagonal entry gains, the other loses.
      double mixed = s * (d[i + 1] - d[i]) + 2 * c * e[i];
      d[i] += s * mixed;
      d[i + 1] -= s * mixed;
      x = c * mixed - e[i];
      if (i + 1 < last) {
        bulge = s * e[i + 1];
        e[i + 1] *= c;
      }
      rotate(right, i, i + 1, c, s);
    }
    e[last - 1] = x;
  }

  /** Here e, the cosines and the sines are all squares. */
  private void rootFreeSweep(int first, int last) {
    double shift = wilkinsonShift(d[last - 1], Math.sqrt(e[last - 1]), d[last]);
    double gamma = d[first] - shift;
    double pivot = gamma * gamma;
    double before = 1;
    double oldLength = 1;
    double sin = 0;
    for (int i = first; i < last; i++) {
      double below = e[i];
      double length = pivot + below;
      if (i > first) {
        e[i - 1] = sin * length;
      }
      double oldGamma = gamma;
      double numerator = pivot * (d[i + 1] - shift) - below * oldGamma;
      gamma = numerator / length;
      sin = below / length;
      d[i] = oldGamma + (d[i + 1] - gamma);
      double next;
      if (pivot > 0x1p-300) {
        // The same as below, but it waits for one division, and for none of the others.
        next = numerator * numerator / (length * pivot);
      } else {
        next =
            pivot > 0x1p-400 * length
                ? gamma * (gamma * (length / pivot))
                : before / oldLength * below;
      }
      before = pivot;
      oldLength = length;
      pivot = next;
    }
    e[last - 1] = sin * pivot;
    d[last] = shift + gamma;
  }

  /** One QR step on {@code BᵀB}, made on B alone by rotating columns and rows in turn. */
  private void bidiagonalSweep(int first, int last) {
    double above = last - 1 > first ? e[last - 2] : 0;
    double shift =
        wilkinsonShift(
            d[last - 1] * d[last - 1] + above * above,
            d[last - 1] * e[last - 1],
            d[last] * d[last] + e[last - 1] * e[last - 1]);
    double x = d[first] * d[first] - shift;
    double bulge = d[first] * e[first];
    for (int i = first; i < last; i++) {
      Rotation columns = Rotation.of(x, bulge);
      if (i > first) {
        e[i - 1] = columns.length();
      }
      double upper = columns.cos() * e[i] - columns.sin() * d[i];
      double lower = columns.cos() * d[i + 1];
      Rotation rows =
          Rotation.of(columns.cos() * d[i] + columns.sin() * e[i], columns.sin() * d[i + 1]);
      d[i] = rows.length();
      d[i + 1] = rows.cos() * lower - rows.sin() * upper;
      x = rows.cos() * upper + rows.sin() * lower;
      if (i + 1 < last) {
        bulge = rows.sin() * e[i + 1];
        e[i + 1] *= rows.cos();
      }
      rotate(right, i, i + 1, columns.cos(), columns.sin());
      rotate(left, i, i + 1, rows.cos(), rows.sin());
    }
    e[last - 1] = x;
  }

  /** A zero on the diagonal would stop a sweep, but lets the matrix be split there. */
  private boolean splitAtZeroDiagonal(int first, int last) {
    for (int i = last; i >= first; i--) {
      if (Math.abs(d[i]) <= NEGLIGIBLE) {
        d[i] = 0;
        if (i == last) {
          clearColumn(first, last);
        } else {
          clearRow(i, last);
        }
        return true;
      }
    }
    return false;
  }

  /** Rotates the only entry of a row into the rows below it. */
  private void clearRow(int row, int last) {
    double bulge = e[row];
    e[row] = 0;
    for (int i = row + 1; i <= last; i++) {
      Rotation rotation = Rotation.of(d[i], bulge);
      d[i] = rotation.length();
      if (i < last) {
        bulge = -rotation.sin() * e[i];
        e[i] *= rotation.cos();
      }
      rotate(left, i, row, rotation.cos(), rotation.sin());
    }
  }

  /** Rotates the only entry of a column into the columns before it. */
  private void clearColumn(int first, int col) {
    double bulge = e[col - 1];
    e[col - 1] = 0;
    for (int i = col - 1; i >= first; i--) {
      Rotation rotation = Rotation.of(d[i], bulge);
      d[i] = rotation.length();
      if (i > first) {
        bulge = -rotation.sin() * e[i - 1];
        e[i - 1] *= rotation.cos();
      }
      rotate(right, i, col, rotation.cos(), rotation.sin());
    }
  }

  private static void rotate(@Nullable LeafBasis basis, int x, int y, double c, double s) {
    if (basis != null) {
      basis.rotate(x, y, c, s);
    }
  }
}
