package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Division;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A diagonal matrix, given as a vector: solving is dividing. */
record DiagonalSystem(Strided entries, OptionalInt zeroPivot) implements Factored {
  @Override
  public Strided solve(Operand b) {
    if (b.structure() == Structure.DIAGONAL) {
      return solve(b.diagonal()).asDiagonal();
    }
    DType dtype = entries.dtype().promote(b.dtype());
    return Division.ofRows(b, entries, Copies.allocate(b.engine(), dtype, b.rows(), b.cols()));
  }

  @Override
  public Operand inverse() {
    Strided ones = Fills.fill(entries.engine().vector(entries.dtype(), entries.rows()), 1, 0);
    return Division.ofRows(ones, entries, ones).asDiagonal();
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    determinant.multiply(entries, power);
  }

  @Override
  public List<Strided> parts() {
    return List.of(entries);
  }
}
