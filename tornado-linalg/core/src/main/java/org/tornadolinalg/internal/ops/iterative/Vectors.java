package org.tornadolinalg.internal.ops.iterative;

import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.reduce.Reductions;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/** The work on long vectors that the iterations are made of. */
final class Vectors {
  /** It divides, since the reciprocal of a tiny norm overflows. */
  private static final Kernel COMBINE =
      Kernel.perElement(
          "combine_vectors",
          1,
          k -> {
            Mat out = k.operand();
            Val i = k.index(0);
            Val first = k.operand().load(i).div(k.scalar(out.dtype().realType()));
            Val second = k.operand().load(i).times(k.scalar(out.dtype().realType()));
            out.store(i, first.plus(second));
          });

  private Vectors() {}

  /** Writes {@code x / divisor + factor · y}; {@code out} may be either. */
  static void combine(Strided x, double divisor, double factor, Strided y, Strided out) {
    Launch.of(COMBINE, out, x, y).reals(divisor, factor).over(out.rows());
  }

  /** Writes {@code x / divisor} of a finite vector. */
  static void divide(Strided x, double divisor, Strided out) {
    combine(x, divisor, 0, x, out);
  }

  /** Returns the Euclidean norm, on the device. */
  static Strided norm(Strided x) {
    return Norms.two(x, Along.WHOLE);
  }

  /** Returns {@code Vᴴ·x}. */
  static Strided innerProducts(Strided v, Strided x) {
    if (v.cols() == 1 || !x.engine().offers(Routine.GEMM, x.dtype())) {
      // The portable product would give these few long sums to one work group.
      return Reductions.dot(v, x.broadcast(v.rows(), v.cols()), Along.DOWN);
    }
    Strided products = x.engine().vector(x.dtype(), v.cols());
    Gemm.update(1, v.adjoint(), x, 0, products);
    return products;
  }

  /** Takes from x its parts along orthonormal columns, and returns their sizes. */
  static Strided projectOut(Strided v, Strided x) {
    Strided parts = innerProducts(v, x);
    Gemm.update(-1, v, parts, 1, x);
    return parts;
  }
}
