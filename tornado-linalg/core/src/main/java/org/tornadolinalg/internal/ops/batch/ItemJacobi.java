package org.tornadolinalg.internal.ops.batch;

import java.util.Optional;
import org.tornadolinalg.DType;
import org.tornadolinalg.MatrixStatus;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;

/** One-sided Jacobi on one tall matrix of unit size. */
final class ItemJacobi {
  private static final int MOST_SWEEPS = 60;

  private ItemJacobi() {}

  /**
   * Rotates W's columns until they are orthogonal, and scales them to length 1 unless they are
   * zero. The lengths, which are the singular values, are not sorted.
   *
   * @param v takes the product of the rotations, if it is wanted
   */
  static void decompose(Item it, Grid w, Grid values, Optional<Grid> v) {
    Builder k = it.k;
    double eps = it.dtype.epsilon();
    v.ifPresent(Grid::fillIdentity);
    Val floor = it.largest(w.cols(), j -> squares(it, w, j)).sqrt().times(eps * eps);
    Val tolerance =
        w.rows().min(k.integer(256)).cast(it.dtype.realType()).sqrt().plus(1).times(eps);
    Var rotated = k.variable(k.constant(DType.BOOL, 0));
    k.loopWhile(
        k.integer(MOST_SWEEPS).times(it.isGood().cast(DType.I32)),
        _ -> {
          rotated.set(k.constant(DType.BOOL, 0));
          k.loop(
              w.cols(),
              p ->
                  k.loop(
                      p.plus(1),
                      w.cols(),
                      q -> {
                        Val first = squares(it, w, p);
                        Val second = squares(it, w, q);
                        Val product = it.sum(w.rows(), i -> w.get(i, p).conj().times(w.get(i, q)));
                        Val size = product.abs();
                        Val oblique =
                            size.greaterThan(tolerance.times(first.sqrt()).times(second.sqrt()));
                        k.when(
                            oblique.and(first.min(second).sqrt().greaterThan(floor)),
                            () -> {
                              Val half = second.minus(first).times(0.5);
                              Val tan = size.div(half.abs().plus(Val.complex(half, size).abs()));
                              Val cos = it.real(1).div(tan.abs2().plus(1).sqrt());
                              Val sin =
                                  product
                                      .div(size)
                                      .times(cos.times(half.lessThan(0).select(tan.negate(), tan)));
                              w.rotateColumns(p, q, cos, sin);
                              v.ifPresent(rotations -> rotations.rotateColumns(p, q, cos, sin));
                              rotated.set(k.constant(DType.BOOL, 1));
                            });
                      }));
          return rotated.get();
        });
    it.require(rotated.get().not(), MatrixStatus.NOT_CONVERGED);
    k.loop(
        w.cols(),
        j -> {
          Val length = it.length(w.rows(), i -> w.get(i, j));
          values.set(j, length);
          k.when(
              length.greaterThan(0),
              () -> k.loop(w.rows(), i -> w.update(i, j, x -> x.div(length))));
        });
  }

  private static Val squares(Item it, Grid w, Val j) {
    return it.realSum(w.rows(), i -> w.get(i, j).abs2());
  }
}
