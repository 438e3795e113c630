package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;
import java.util.List;

/**
 * Sets aside the columns of a merge that are already converged: those with a negligible z, and one
 * of each pair whose d are so close that a rotation can make its z zero.
 */
final class Deflation {
  /** The anchor of a merge that has none. */
  static final int NO_ANCHOR = -1;

  private final int[] kept;
  private final boolean[] isKept;

  /** Receives a deflated column and its new place. */
  interface Move {
    void apply(int from, int to);
  }

  /**
   * Deflates, changing d, z and the bases.
   *
   * @param anchor a column that is kept, and comes first, whatever its z
   * @param zTolerance the largest z that counts as zero
   * @param tolerance the largest off-diagonal entry that a rotation may leave behind
   */
  Deflation(
      double[] d,
      double[] z,
      int anchor,
      double zTolerance,
      double tolerance,
      List<? extends Basis> bases) {
    int[] columns = new int[d.length];
    int count = 0;
    if (anchor != NO_ANCHOR) {
      columns[count++] = anchor;
    }
    int previous = -1;
    for (int j : Ordering.ascending(d)) {
      if (j == anchor || Math.abs(z[j]) <= zTolerance) {
        continue;
      }
      if (previous >= 0 && absorb(d, z, j, previous, tolerance, bases)) {
        count--;
      }
      columns[count++] = j;
      previous = j;
    }
    this.kept = Arrays.copyOf(columns, count);
    this.isKept = new boolean[d.length];
    for (int j : kept) {
      isKept[j] = true;
    }
  }

  /** Rotates all of the z of column {@code other} into column j, if that leaves d diagonal. */
  private static boolean absorb(
      double[] d, double[] z, int j, int other, double tolerance, List<? extends Basis> bases) {
    Rotation rotation = Rotation.of(z[j], z[other]);
    double gap = d[j] - d[other];
    if (Math.abs(gap * rotation.cos() * rotation.sin()) > tolerance) {
      return false;
    }
    double exchanged = gap * Math.min(1, rotation.sin() * rotation.sin());
    d[j] = Math.max(d[other], d[j] - exchanged);
    d[other] += exchanged;
    z[j] = rotation.length();
    for (Basis basis : bases) {
      basis.rotate(j, other, rotation);
    }
    return true;
  }

  /** Returns the columns that remain, by ascending d. */
  int[] kept() {
    return kept;
  }

  /** Returns the entries that belong to the remaining columns. */
  double[] gather(double[] entries) {
    double[] result = new double[kept.length];
    for (int i = 0; i < kept.length; i++) {
      result[i] = entries[kept[i]];
    }
    return result;
  }

  /** Lists the moves that clear the first columns for the new vectors, into places they free. */
  void forEachMove(Move move) {
    int free = kept.length;
    for (int j = 0; j < kept.length; j++) {
      if (!isKept[j]) {
        while (!isKept[free]) {
          free++;
        }
        move.apply(j, free++);
      }
    }
  }
}
