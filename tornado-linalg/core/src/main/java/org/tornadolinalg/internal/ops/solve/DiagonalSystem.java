package org.tornadolinalg.internal.ops.solve;

import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.support.Entrywise;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A diagonal matrix, given as a vector: solving is dividing. */
record DiagonalSystem(Strided entries, OptionalInt zeroPivot) implements Factored {
  private static final Kernel DIVIDE =
      Kernel.perElement(
          "divide_by_diagonal",
          2,
          k -> {
            Mat out = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val dividend = k.operand().loadWidened(i, j, out.dtype());
            out.store(i, j, dividend.div(k.operand().loadWidened(i, j, out.dtype())));
          });

  @Override
  public Strided solve(Operand b) {
    if (b.structure() == Structure.DIAGONAL) {
      return solve(b.diagonal()).asDiagonal();
    }
    DType dtype = entries.dtype().promote(b.dtype());
    return divide(b, Workspaces.sides(b.engine(), dtype, b.rows(), b.cols()));
  }

  @Override
  public Operand inverse() {
    Strided ones = Fills.fill(entries.engine().vector(entries.dtype(), entries.rows()), 1, 0);
    return divide(ones, ones).asDiagonal();
  }

  private Strided divide(Operand b, Strided out) {
    Entrywise.of(DIVIDE, out, b, entries.broadcast(b.rows(), b.cols())).run();
    return out;
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    determinant.multiply(entries, power);
  }
}
