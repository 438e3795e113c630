package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import org.tornadolinalg.DType;

class PackedLuTest {
  private static final int[][] SHAPES = {{1, 1}, {9, 1}, {8, 8}, {9, 9}, {257, 31}, {96, 96}};

  @FloatingTypes
  void theFactorsGiveTheSwappedPanelEvenPastAColumnOfZeros(DType dtype) {
    Random random = new Random(7);
    for (int[] shape : SHAPES) {
      Sample panel = Sample.random(random, dtype, shape[0], shape[1], false);
      assertFactors(panel);
      for (int i = 0; i < shape[0]; i++) {
        panel.set(i, shape[1] / 2, 0, 0);
      }
      assertFactors(panel);
    }
  }

  @FloatingTypes
  void theWorkersShareALargeMatrixByPanels(DType dtype) {
    Random random = new Random(8);
    for (int[] shape : new int[][] {{257, 257}, {1025, 70}}) {
      Sample a = Sample.filled(dtype, shape[0], shape[1], 0, 0);
      for (int i = 0; i < shape[0]; i++) {
        for (int j = 0; j < shape[1]; j++) {
          a.set(i, j, j == 40 ? 0 : random.nextDouble(-1, 1), j == 40 ? 0 : random.nextDouble());
        }
      }
      assertFactors(a);
    }
  }

  @FloatingTypes
  void aNumberThatIsNotFiniteReachesTheDiagonal(DType dtype) {
    int n = 11;
    for (double fault : new double[] {Double.NaN, Double.NEGATIVE_INFINITY}) {
      for (int place = 0; place < n * n; place++) {
        Sample panel = Sample.random(new Random(place), dtype, n, n, false);
        panel.set(place / n, place % n, fault, 0);
        for (Sample lu : Variants.runEach(panel, (p, block) -> p.factorLu(block, new int[n]))) {
          double trace = 0;
          for (int i = 0; i < n; i++) {
            trace += lu.re(i, i);
          }
          assertThat(trace).as("%s at %d", fault, place).isNotFinite();
        }
      }
    }
  }

  private static void assertFactors(Sample panel) {
    int cols = panel.block().cols();
    int[] pivots = new int[cols];
    Sample lu = Variants.run(panel, (p, block) -> p.factorLu(block, pivots));
    double[][] swapped = panel.toRows();
    for (int j = 0; j < cols; j++) {
      Collections.swap(Arrays.asList(swapped), j, pivots[j]);
    }
    double error = 0;
    double largestMultiplier = 0;
    for (int i = 0; i < swapped.length; i++) {
      for (int j = 0; j < cols; j++) {
        double re = -swapped[i][2 * j];
        double im = -swapped[i][2 * j + 1];
        for (int p = 0; p <= Math.min(i, j); p++) {
          double lowerRe = p == i ? 1 : lu.re(i, p);
          double lowerIm = p == i ? 0 : lu.im(i, p);
          re += lowerRe * lu.re(p, j) - lowerIm * lu.im(p, j);
          im += lowerRe * lu.im(p, j) + lowerIm * lu.re(p, j);
        }
        error = Math.max(error, Math.hypot(re, im));
        largestMultiplier =
            Math.max(largestMultiplier, j < i ? Math.hypot(lu.re(i, j), lu.im(i, j)) : 0);
      }
    }
    assertThat(error).as("%s", panel).isLessThan(2 * cols * panel.block().dtype().epsilon());
    // A complex pivot is chosen by its larger part.
    assertThat(largestMultiplier).isLessThanOrEqualTo(Math.sqrt(panel.block().parts()));
  }
}
