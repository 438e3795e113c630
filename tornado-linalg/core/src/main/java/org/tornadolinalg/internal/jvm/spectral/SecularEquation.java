package org.tornadolinalg.internal.jvm.spectral;

import org.tornadolinalg.internal.jvm.simd.Block;

/**
 * The eigenproblem of {@code diag(p) + ρ·z·zᵀ}, whose values are the roots of {@code f(λ) = 1 + ρ·Σ
 * zᵢ²/(pᵢ − λ)}. The poles p are the ascending numbers d, or for singular values their squares.
 *
 * <p>A root is held as an offset from its nearest pole, so that every {@code pᵢ − λ} has full
 * relative accuracy. Vectors are those of the z for which the computed roots are exact (Gu and
 * Eisenstat), so they are orthogonal however close the roots are.
 */
final class SecularEquation {
  private static final double EPSILON = 0x1p-52;

  /** Four steps are usual; at worst each only halves an offset that may be as small as ε⁴. */
  private static final int MAX_STEPS = 400;

  private final int size;
  private final double[] d;
  private final double[] z;
  private final boolean squared;
  private final double[] weights;
  private final int[] origins;
  private final double[] offsets;

  /** Takes distinct d of magnitude at most about 1, a z with no zero, and a positive ρ. */
  SecularEquation(double[] d, double[] z, double rho, boolean squared) {
    this.size = d.length;
    this.d = d;
    this.z = z;
    this.squared = squared;
    this.weights = new double[size];
    this.origins = new int[size];
    this.offsets = new double[size];
    for (int i = 0; i < size; i++) {
      weights[i] = rho * z[i] * z[i];
    }
  }

  /** Finds all roots and fits z to them. Returns false if an iteration reached its cap. */
  boolean solve(Runner runner) {
    runner.forEach(size, j -> offsets[j] = findRoot(j));
    for (double offset : offsets) {
      if (Double.isNaN(offset)) {
        return false;
      }
    }
    runner.forEach(size, i -> z[i] = Math.copySign(Math.sqrt(exactWeight(i)), z[i]));
    return true;
  }

  /** Returns eigenvalue or singular value j. */
  double value(int j) {
    double pole = d[origins[j]];
    return squared ? Math.sqrt(pole * pole + offsets[j]) : pole + offsets[j];
  }

  /**
   * Writes unit vector j to column j of the target, its entry i in row {@code rows[i]}. It is the
   * eigenvector or right singular vector, or with {@code left} the left singular vector of diag(d)
   * with z for its first row.
   */
  void writeVector(int j, boolean left, int[] rows, Block target) {
    double[] entries = new double[size];
    int origin = origins[j];
    double offset = offsets[j];
    double square = 0;
    for (int i = 0; i < size; i++) {
      double entry = z[i] / (gap(i, origin) - offset);
      if (left) {
        entry = i == 0 ? -1 : entry * d[i];
      }
      entries[rows[i]] = entry;
      square += entry * entry;
    }
    double scale = 1 / Math.sqrt(square);
    for (int i = 0; i < size; i++) {
      target.set(i, j, entries[i] * scale, 0);
    }
  }

  /** Returns pole i less pole j. */
  private double gap(int i, int j) {
    return squared ? (d[i] - d[j]) * (d[i] + d[j]) : d[i] - d[j];
  }

  /** Sets the origin of the root that follows pole j, and returns its offset, or NaN at the cap. */
  private double findRoot(int j) {
    boolean outermost = j == size - 1;
    double width = outermost ? 2 * totalWeight() : gap(j + 1, j);
    int origin = j;
    double x = width / 2;
    double low = 0;
    double high = width;
    for (int step = 0; step < MAX_STEPS; step++) {
      // Each sum runs towards the root, so that small terms are added first.
      Sum below = sum(0, j + 1, 1, origin, x);
      Sum above = sum(size - 1, j, -1, origin, x);
      double f = 1 + below.value() + above.value();
      if (step == 0 && f < 0 && !outermost) {
        origin = j + 1;
        x = -x;
        high = 0;
      }
      origins[j] = origin;
      if (Math.abs(f) <= 2 * EPSILON * (1 - below.value() + above.value())) {
        return x;
      }
      if (f < 0) {
        low = x;
      } else {
        high = x;
      }

      // Model each sum as a constant and its nearest pole, with the same value and slope at x.
      // At the midpoint, the true weights of those poles are the better guess.
      double toLower = gap(j, origin) - x;
      double lowerWeight = below.slope() * toLower * toLower;
      double next;
      if (outermost) {
        next = lowerWeight / (f - lowerWeight / toLower);
      } else {
        double toUpper = gap(j + 1, origin) - x;
        lowerWeight = step == 0 ? weights[j] : lowerWeight;
        double upperWeight = step == 0 ? weights[j + 1] : above.slope() * toUpper * toUpper;
        double constant = f - lowerWeight / toLower - upperWeight / toUpper;
        next =
            origin == j
                ? rootBetweenPoles(constant, lowerWeight, upperWeight, width)
                : rootBetweenPoles(constant, upperWeight, lowerWeight, -width);
      }
      double resolution = 4 * EPSILON * Math.abs(x);
      if ((step > 0 && Math.abs(next - x) <= resolution) || high - low <= resolution) {
        return x;
      }
      x = next > low && next < high ? next : (low + high) / 2;
    }
    return Double.NaN;
  }

  /** Solves {@code constant − near/x + far/(pole − x) = 0} for x between 0 and the pole. */
  private static double rootBetweenPoles(double constant, double near, double far, double pole) {
    double rest = constant * pole + far;
    double linear = rest + near;
    double radical = Math.sqrt((rest - near) * (rest - near) + 4 * near * far);
    return linear > 0 ? 2 * near * pole / (linear + radical) : (linear - radical) / (2 * constant);
  }

  private record Sum(double value, double slope) {}

  private Sum sum(int from, int to, int direction, int origin, double x) {
    double value = 0;
    double slope = 0;
    for (int i = from; i != to; i += direction) {
      double inverse = 1 / (gap(i, origin) - x);
      double term = weights[i] * inverse;
      value += term;
      slope += term * inverse;
    }
    return new Sum(value, slope);
  }

  private double totalWeight() {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    return total;
  }

  /** Löwner's formula, with each root paired to a pole so that no ratio exceeds 1. */
  private double exactWeight(int i) {
    double product = offsets[size - 1] - gap(i, origins[size - 1]);
    for (int j = 0; j < size - 1; j++) {
      product *= (offsets[j] - gap(i, origins[j])) / gap(j < i ? j : j + 1, i);
    }
    return product;
  }
}
