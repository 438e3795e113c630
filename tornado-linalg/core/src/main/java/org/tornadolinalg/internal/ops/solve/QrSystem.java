package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.factor.Division;
import org.tornadolinalg.internal.ops.factor.Householder;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * {@code A = diag(rowSizes)·Q·R}, for the rare matrix whose pivots grow in elimination. Nothing can
 * grow under reflections.
 */
record QrSystem(Householder reflectors, Strided r, Strided rowSizes, OptionalInt zeroPivot)
    implements Factored {
  @Override
  public Strided solve(Operand b) {
    Strided x = Copies.allocate(b.engine(), r.dtype().promote(b.dtype()), b.rows(), b.cols());
    Division.ofRows(b, rowSizes, x);
    if (x.dtype().realType() == r.dtype().realType()) {
      reflectors.applyQAdjoint(Workspaces.seenBy(r.dtype(), x));
    } else {
      x = Matmuls.matmul(reflectors.thinQ().adjoint(), x);
    }
    Workspaces.substitute(r.as(Structure.UPPER), x);
    return x;
  }

  @Override
  public Operand inverse() {
    return solve(Workspaces.identity(r));
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    determinant.multiply(rowSizes, power);
    determinant.multiply(reflectors.determinants(), power);
    determinant.multiply(r.storedDiagonal(), power);
  }

  @Override
  public List<Strided> parts() {
    return List.of(reflectors.work(), reflectors.triangles(), reflectors.corners(), r, rowSizes);
  }
}
