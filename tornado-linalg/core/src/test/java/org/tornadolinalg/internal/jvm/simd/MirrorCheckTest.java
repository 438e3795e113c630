package org.tornadolinalg.internal.jvm.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.tornadolinalg.DType;

class MirrorCheckTest {
  private static final JvmPrimitives PRIMITIVES = Variants.plain(3);

  @FloatingTypes
  void seesOneEntryThatDiffersWhereverItLies(DType dtype) {
    Random random = new Random(11);
    for (int n : new int[] {1, 2, 17, 64, 257, 300}) {
      Sample a = Sample.definite(random, dtype, n);
      assertAnswer(a, true);
      for (int trial = 0; trial < 60; trial++) {
        int i = trial % 4 == 0 ? n - 1 : random.nextInt(n);
        int j = trial % 3 == 0 ? Math.max(0, i - trial % 2) : random.nextInt(n);
        double re = a.re(i, j);
        double im = a.im(i, j);
        a.set(i, j, re + 0x1p-12, im);
        assertAnswer(a, i == j);
        a.set(i, j, re, trial % 5 == 0 ? Double.NaN : im + 0x1p-12);
        assertAnswer(a, !dtype.isComplex());
        a.set(i, j, re, im);
      }
    }
  }

  @FloatingTypes
  void theSignOfZeroDoesNotCount(DType dtype) {
    Sample a = Sample.filled(dtype, 20, 20, 0, 0);
    a.set(17, 3, -0.0, -0.0);
    a.set(4, 4, 1, -0.0);
    assertAnswer(a, true);
    a.set(17, 5, 1, 0);
    assertAnswer(a, false);
  }

  private static void assertAnswer(Sample a, boolean expected) {
    assertThat(PRIMITIVES.isHermitian(a.block())).as("%s", a).isEqualTo(expected);
    assertThat(PRIMITIVES.isHermitian(a.block().adjoint())).as("%s", a).isEqualTo(expected);
  }
}
