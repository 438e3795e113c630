package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.internal.ops.factor.Substitution;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A triangular matrix, which is used where it lies. */
record TriangularSystem(Strided triangle, OptionalInt zeroPivot) implements Factored {
  @Override
  public Strided solve(Operand b) {
    Strided x = Workspaces.sides(b, triangle.dtype().promote(b.dtype()));
    Workspaces.substitute(triangle, x);
    return x;
  }

  @Override
  public Operand inverse() {
    return Substitution.inverse(triangle);
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    int stored = triangle.structure().hasUnitDiagonal() ? 0 : triangle.rows();
    determinant.multiply(triangle.storedDiagonal().rowRange(0, stored), power);
  }

  @Override
  public List<Strided> parts() {
    return List.of(triangle);
  }
}
