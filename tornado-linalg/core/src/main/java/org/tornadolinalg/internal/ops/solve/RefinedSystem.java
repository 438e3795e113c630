package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.tornadolinalg.internal.ops.product.Krons;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * A system whose solutions get one step of iterative refinement. That makes the error small beside
 * each entry of the matrix, whichever way its scales have steered the pivoting (Skeel, 1980).
 */
record RefinedSystem(Operand matrix, Factored factors) implements Factored {
  @Override
  public OptionalInt zeroPivot() {
    return factors.zeroPivot();
  }

  @Override
  public Strided solve(Operand b) {
    Strided x = factors.solve(b);
    try (Frame _ = x.engine().frame()) {
      Strided residual = Matmuls.matmul(matrix, x);
      Krons.addKron(-1, List.of(b), residual);
      Krons.addKron(-1, List.of(factors.solve(residual)), x);
    }
    return x;
  }

  @Override
  public Operand inverse() {
    return factors.inverse();
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    factors.contributeTo(determinant, power);
  }

  @Override
  public List<Strided> parts() {
    return Stream.concat(matrix.parts().stream(), factors.parts().stream()).toList();
  }
}
