package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.PoleSums;
import org.tornadolinalg.internal.jvm.loops.Precision;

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

  private static final int LINE = Precision.DOUBLE.line;

  private final int size;
  private final double[] d;
  private final double[] z;
  private final boolean squared;
  private final double[] weights;

  /** The same between two lines of distant poles that have no weight, for the loop to run into. */
  private final Numbers paddedPoles;

  private final Numbers paddedWeights;
  private boolean fitted;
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
    paddedPoles = padded(d, 0x1p100);
    paddedWeights = padded(weights, 0);
  }

  private static Numbers padded(double[] values, double padding) {
    Numbers padded = new Numbers(false, values.length + 2 * LINE);
    padded.fill(0, values.length + 2 * LINE, padding);
    System.arraycopy(values, 0, padded.doubles, LINE, values.length);
    return padded;
  }

  /** Finds all roots. Returns false if an iteration reached its cap. */
  boolean solve(Runner runner) {
    PoleSums.Form loop = Precision.DOUBLE.poleSums.fastest(32L * size * size);
    runner.forRanges(
        size,
        (first, end) -> {
          Numbers sums = new Numbers(false, 4 * LINE);
          for (int j = first; j < end; j++) {
            offsets[j] = findRoot(j, loop, sums);
          }
        });
    for (double offset : offsets) {
      if (Double.isNaN(offset)) {
        return false;
      }
    }
    return true;
  }

  /** Fits z to the roots, if that has not been done, which {@link #vectors} needs. */
  void fitWeights(Runner runner) {
    if (!fitted) {
      runner.forRanges(
          size, Math.clamp(size / 64, 1, runner.workers().available()), this::fitWeights);
    }
    fitted = true;
  }

  /** Returns eigenvalue or singular value j. */
  double value(int j) {
    double pole = d[origins[j]];
    return squared ? Math.sqrt(pole * pole + offsets[j]) : pole + offsets[j];
  }

  /**
   * Returns the eigenvectors or right singular vectors, with entry i in place {@code places[i]}; or
   * with {@code left} the left singular vectors of diag(d) with z for its first row.
   */
  SecularVectors vectors(int[] places, boolean left) {
    double[] poles = new double[size];
    double[] numerators = new double[size];
    for (int i = 0; i < size; i++) {
      poles[places[i]] = d[i];
      numerators[places[i]] = left ? z[i] * d[i] : z[i];
    }
    return new SecularVectors(this, poles, numerators, left ? places[0] : -1);
  }

  /** Returns the d that root j is measured from. */
  double origin(int j) {
    return d[origins[j]];
  }

  double offset(int j) {
    return offsets[j];
  }

  double factor() {
    return squared ? 1 : 0;
  }

  double added(double origin) {
    return squared ? origin : 1;
  }

  /** Returns one pole less another with no branch, given {@link #factor} and {@link #added}. */
  static double gap(double d, double origin, double factor, double added) {
    return (d - origin) * (d * factor + added);
  }

  /** Returns pole i less pole j. */
  private double gap(int i, int j) {
    return squared ? (d[i] - d[j]) * (d[i] + d[j]) : d[i] - d[j];
  }

  /** Sets the origin of the root that follows pole j, and returns its offset, or NaN at the cap. */
  private double findRoot(int j, PoleSums.Form loop, Numbers sums) {
    boolean outermost = j == size - 1;
    double width = outermost ? 2 * totalWeight() : gap(j + 1, j);
    int linesBelow = Math.ceilDiv(j + 1, LINE);
    int linesAbove = Math.ceilDiv(size - j - 1, LINE);
    int origin = j;
    double x = width / 2;
    double low = 0;
    double high = width;
    for (int step = 0; step < MAX_STEPS; step++) {
      // Each sum runs towards the root, so that small terms are added first.
      sum(loop, LINE + j + 1 - linesBelow * LINE, LINE, linesBelow, origin, x, sums, 0);
      sum(loop, j + 1 + linesAbove * LINE, -LINE, linesAbove, origin, x, sums, 2 * LINE);
      Sum below = new Sum(sums.sumOfLine(0), sums.sumOfLine(LINE));
      Sum above = new Sum(sums.sumOfLine(2 * LINE), sums.sumOfLine(3 * LINE));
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

  private void sum(
      PoleSums.Form loop,
      int at,
      int step,
      int lines,
      int origin,
      double x,
      Numbers sums,
      int sumsAt) {
    loop.run(
        paddedPoles,
        at,
        paddedWeights,
        at,
        step,
        lines,
        d[origin],
        factor(),
        added(d[origin]),
        x,
        sums,
        sumsAt);
  }

  private double totalWeight() {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    return total;
  }

  /** Löwner's formula, with each root paired to a pole so that no ratio exceeds 1. */
  private void fitWeights(int first, int end) {
    double[] poles = Arrays.copyOfRange(d, first, end);
    double[] products = new double[poles.length];
    Arrays.setAll(products, i -> offsets[size - 1] - gap(first + i, origins[size - 1]));
    for (int j = 0; j < size - 1; j++) {
      int split = Math.clamp(j + 1 - first, 0, poles.length);
      multiplyByRatios(products, poles, 0, split, j, d[j + 1]);
      multiplyByRatios(products, poles, split, poles.length, j, d[j]);
    }
    for (int i = first; i < end; i++) {
      z[i] = Math.copySign(Math.sqrt(products[i - first]), z[i]);
    }
  }

  private void multiplyByRatios(
      double[] products, double[] poles, int from, int to, int root, double paired) {
    double origin = origin(root);
    double offset = offsets[root];
    double factor = factor();
    double added = added(origin);
    double pairedAdded = added(paired);
    for (int i = from; i < to; i++) {
      products[i] *=
          (gap(poles[i], origin, factor, added) - offset)
              / gap(poles[i], paired, factor, pairedAdded);
    }
  }
}
