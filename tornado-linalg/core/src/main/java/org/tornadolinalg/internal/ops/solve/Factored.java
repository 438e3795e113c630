package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/** A finite square matrix of a floating type, in a form that is cheap to solve with. */
interface Factored {
  /** Returns the first pivot that is exactly zero. With one, there is no solution or inverse. */
  OptionalInt zeroPivot();

  /** Returns {@code A⁻¹·B} as a new array of the promoted type. */
  Strided solve(Operand b);

  /** Returns {@code A⁻¹} in new memory. */
  Operand inverse();

  /** Multiplies a determinant by a power of its own. */
  void contributeTo(Determinant determinant, long power);

  /** Returns the memory that it reads, each allocation once. */
  List<Strided> parts();
}
