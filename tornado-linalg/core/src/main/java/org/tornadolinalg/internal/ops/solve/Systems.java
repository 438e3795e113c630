package org.tornadolinalg.internal.ops.solve;

import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/** Square systems, inverses and determinants: picks the least work that a structure allows. */
public final class Systems {
  private Systems() {}

  /** Returns {@code A⁻¹·B} as a new array, which is diagonal if both are. */
  public static Strided solve(Operand a, Operand b) {
    Checks.square("solve", a);
    Checks.sides("solve", a, b);
    DType result = a.dtype().promote(b.dtype()).floatingType();
    if (a.structure() != Structure.DIAGONAL || b.structure() != Structure.DIAGONAL) {
      Checks.storable("solve", result, b.rows(), b.cols());
    }
    DType dtype = Workspaces.factorType(a, result);
    return invertible("solve", a, factor("solve", a, dtype)).solve(b);
  }

  public static void solveInto(Operand a, Operand b, Strided destination) {
    Checks.square("solve", a);
    Checks.sides("solve", a, b);
    Checks.destination("solve", b.rows(), b.cols(), destination);
    Copies.copy("solve", solve(a, b), destination);
  }

  /** Returns {@code A⁻¹} in new memory: diagonal, triangular or a Kronecker product if A is. */
  public static Operand inverse(String operation, Operand a) {
    Checks.square(operation, a);
    return invertible(operation, a, factor(operation, a, a.dtype().floatingType())).inverse();
  }

  public static Determinant.Value determinant(String operation, Operand a) {
    Checks.square(operation, a);
    DType dtype = a.dtype().floatingType();
    return determinant(factor(operation, a, dtype), a.engine(), dtype);
  }

  static Determinant.Value determinant(Factored system, Engine engine, DType dtype) {
    Determinant determinant = new Determinant(engine, dtype);
    system.contributeTo(determinant, 1);
    return determinant.finish();
  }

  private static Factored factor(String operation, Operand a, DType dtype) {
    if (a instanceof Product product && Checks.hasSquareFactors(product)) {
      return new KroneckerSystem(product, each -> factor(operation, each, dtype));
    }
    if (a instanceof Strided x && needsNoElimination(x)) {
      Finite.require(operation, x);
      Strided typed = Copies.widened(x, dtype);
      boolean unit = x.structure().hasUnitDiagonal();
      return direct(typed, unit ? OptionalInt.empty() : Pivots.ZERO.firstOn(typed));
    }
    return LuFactors.withHeadroom(operation, a, dtype);
  }

  /** Takes a diagonal or triangular matrix, or a product of such, that needs no checks. */
  static Factored ofInvertibleFactor(Operand factor) {
    return factor instanceof Product product
        ? new KroneckerSystem(product, Systems::ofInvertibleFactor)
        : direct((Strided) factor, OptionalInt.empty());
  }

  private static boolean needsNoElimination(Strided a) {
    return a.structure() == Structure.DIAGONAL || a.structure().isTriangular();
  }

  private static Factored direct(Strided a, OptionalInt zeroPivot) {
    return a.structure() == Structure.DIAGONAL
        ? new DiagonalSystem(a.storedDiagonal(), zeroPivot)
        : new TriangularSystem(a, zeroPivot);
  }

  static Factored invertible(String operation, Operand a, Factored system) {
    if (system.zeroPivot().isPresent()) {
      throw singular(operation, a.shape(), system.zeroPivot().getAsInt());
    }
    return system;
  }

  public static SingularMatrixException singular(String operation, String shape, int index) {
    return new SingularMatrixException(
        "%s: the %s matrix is singular: pivot %d is zero; lstsq and pinv take singular matrices"
            .formatted(operation, shape, index),
        index);
  }
}
