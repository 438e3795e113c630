package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.spi.Routine;

/** {@link Routine#MEASURE_ROWS}: each row is read once, and written from the heap. */
final class RowScaling {
  private RowScaling() {}

  static void copy(Team team, Block a, boolean divides, Block target, Block sizes) {
    int n = a.cols();
    int width = n * a.parts();
    int highest = a.isSingle() ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    team.forEach(
        a.rows(),
        (long) a.rows() * width * Team.COST_OF_A_NUMBER,
        (row, workspace) -> {
          Numbers entries = workspace.right.reserve(width);
          workspace.load(a, row, 0, 1, n, entries, 0, width);
          double sum = a.parts() == 1 ? sumOfModuli(entries, n) : sumOfLargerParts(entries, n);
          int exponent = sum == 0 ? 0 : Math.getExponent(sum);
          double size = Math.abs(exponent) < highest - 4 ? Math.scalb(4.0, exponent) : Double.NaN;
          sizes.set(row, 0, size, 0);
          workspace.update(divides ? 1 / size : 1, entries, 0, width, 0, target, row, 0, 1, n);
        });
  }

  private static double sumOfModuli(Numbers x, int count) {
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i < count - 3; i += 4) {
      even += Math.abs(x.get(i)) + Math.abs(x.get(i + 2));
      odd += Math.abs(x.get(i + 1)) + Math.abs(x.get(i + 3));
    }
    for (; i < count; i++) {
      even += Math.abs(x.get(i));
    }
    return even + odd;
  }

  /** The larger of two is half their sum and their distance, which is faster than Math.max. */
  private static double sumOfLargerParts(Numbers x, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      double re = Math.abs(x.get(2 * i));
      double im = Math.abs(x.get(2 * i + 1));
      sum += (re + im) + Math.abs(re - im);
    }
    return sum / 2;
  }
}
