package org.tornadolinalg.internal.ops.iterative;

import java.util.Arrays;
import org.tornadolinalg.internal.ops.sparse.Sparsity;

/**
 * Groups of strongly coupled unknowns, each of which becomes one unknown of a coarser level, after
 * Vaněk, Mandel and Brezina. Each has two members or more.
 *
 * @param of each unknown's group, or {@link #NONE} if its own equation all but decides it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Aggregates(int[] of, int count) {
  static final int NONE = -1;

  /** A coupling is strong if it has this share of its row's strongest. */
  private static final float STRONG = 0.25f;

  /** A row whose other entries sum to less than this share of its diagonal needs no group. */
  private static final double DOMINATED = 0.1;

  /** Takes each {@code |a_ij| / (root_i·root_j)}, and the roots of the diagonal's moduli. */
  static Aggregates find(Sparsity a, float[] couplings, double[] roots) {
    int[] starts = a.starts();
    int[] columns = a.columns();
    float[] thresholds = thresholds(a, couplings, roots);
    int[] seeds = new int[a.rows()];
    Arrays.fill(seeds, NONE);
    int count = 0;
    for (int i = 0; i < seeds.length; i++) {
      boolean free = seeds[i] == NONE && thresholds[i] > 0;
      for (int p = starts[i]; free && p < starts[i + 1]; p++) {
        free = couplings[p] < thresholds[i] || seeds[columns[p]] == NONE;
      }
      if (free) {
        for (int p = starts[i]; p < starts[i + 1]; p++) {
          seeds[columns[p]] = couplings[p] < thresholds[i] ? seeds[columns[p]] : count;
        }
        seeds[i] = count++;
      }
    }
    int[] groups = seeds.clone();
    for (int i = 0; i < seeds.length; i++) {
      float strongest = 0;
      for (int p = starts[i]; seeds[i] == NONE && thresholds[i] > 0 && p < starts[i + 1]; p++) {
        if (seeds[columns[p]] != NONE && couplings[p] > strongest) {
          strongest = couplings[p];
          groups[i] = seeds[columns[p]];
        }
      }
    }
    return new Aggregates(groups, count);
  }

  /** Returns each row's least strong coupling, or 0 if it needs no group. */
  private static float[] thresholds(Sparsity a, float[] couplings, double[] roots) {
    float[] thresholds = new float[a.rows()];
    for (int i = 0; i < thresholds.length; i++) {
      float strongest = 0;
      double others = 0;
      for (int p = a.starts()[i]; p < a.starts()[i + 1]; p++) {
        int j = a.columns()[p];
        strongest = j != i && couplings[p] > strongest ? couplings[p] : strongest;
        others += j == i ? 0 : couplings[p] * roots[j];
      }
      thresholds[i] = others > DOMINATED * roots[i] ? STRONG * strongest : 0;
    }
    return thresholds;
  }

  /** Returns the places of the matrix that copies each group's value to its members. */
  Sparsity membership() {
    int[] starts = new int[of.length + 1];
    for (int i = 0; i < of.length; i++) {
      starts[i + 1] = starts[i] + (of[i] == NONE ? 0 : 1);
    }
    return new Sparsity(
        of.length, count, starts, Arrays.stream(of).filter(group -> group != NONE).toArray());
  }

  /** Returns the sum of the members' numbers for each group. */
  double[] sums(double[] numbers) {
    double[] sums = new double[count];
    for (int i = 0; i < of.length; i++) {
      if (of[i] != NONE) {
        sums[of[i]] += numbers[i];
      }
    }
    return sums;
  }
}
