package org.tornadolinalg.internal.ops.solve;

import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * {@code P·A = 2^shift·L·U}.
 *
 * @param packed L below the diagonal, and U on and above it
 * @param order for each row of P·A, the row of A that it is
 * @param swaps for each step, the row that its pivot came from
 */
public record LuFactors(
    Strided packed, Strided order, Strided swaps, int shift, OptionalInt zeroPivot)
    implements Factored {

  /** The powers of two by which a matrix whose elimination overflows is scaled down. */
  private static final int HEADROOM = 16;

  private static final Kernel PERMUTE =
      Kernel.perElement(
          "permute_rows",
          2,
          k -> {
            Mat out = k.operand();
            Mat b = k.operand();
            Val row = k.operand().load(k.index(0));
            Val entry = b.loadWidened(row, k.index(1), out.dtype());
            out.store(k.index(0), k.index(1), entry.times(k.scalar(out.dtype().realType())));
          });

  private static final Kernel COUNT =
      Kernel.perElement("row_numbers", 1, k -> k.operand().store(k.index(0), k.index(0)));

  /** Factors a matrix of any shape, for a user who may look at U, so that it cannot be scaled. */
  public static LuFactors of(Operand a) {
    return factor("lu", a, a.dtype().floatingType(), 0);
  }

  /** Factors a matrix, scaled down if its entries are too near the largest number. */
  static LuFactors withHeadroom(String operation, Operand a, DType dtype) {
    return factor(operation, a, dtype, HEADROOM);
  }

  private static LuFactors factor(String operation, Operand a, DType dtype, int headroom) {
    Engine engine = a.engine();
    Strided packed = Workspaces.padded(engine, dtype, a.rows(), a.cols());
    Strided order = engine.vector(DType.I32, a.rows());
    Strided swaps = engine.vector(DType.I32, Math.min(a.rows(), a.cols()));
    if (a.isEmpty()) {
      Launch.of(COUNT, order).over(a.rows());
      return new LuFactors(packed, order, swaps, 0, OptionalInt.empty());
    }
    Copies.write(a, packed);
    BlockedLu.factor(packed, swaps, order);
    OptionalInt fault = Pivots.ZERO.firstOn(packed);
    // In a square matrix NaN and infinity always reach the diagonal.
    if ((fault.isEmpty() && a.rows() == a.cols()) || Finite.holds(packed)) {
      return new LuFactors(packed, order, swaps, 0, fault);
    }
    Finite.require(operation, a);
    if (headroom > 0) {
      Scaling.write(a, Math.scalb(1.0, -headroom), packed);
      BlockedLu.factor(packed, swaps, order);
      if (Finite.holds(packed)) {
        return new LuFactors(packed, order, swaps, headroom, Pivots.ZERO.firstOn(packed));
      }
    }
    throw new NonFiniteException(
        "%s: eliminating the %s matrix overflows %s; scale it down, or use qr"
            .formatted(operation, a.shape(), dtype));
  }

  /** Returns L: a view if it is square, and otherwise a new general matrix. */
  public Strided lower() {
    return trapezoid(packed.columnRange(0, swaps.rows()), Structure.UNIT_LOWER);
  }

  /** Returns U: a view if it is square, and otherwise a new general matrix. */
  public Strided upper() {
    return trapezoid(packed.rowRange(0, swaps.rows()), Structure.UPPER);
  }

  private static Strided trapezoid(Strided part, Structure half) {
    if (part.rows() == part.cols()) {
      return part.as(half);
    }
    int n = Math.min(part.rows(), part.cols());
    Strided copy = Copies.dense(part, part.dtype());
    Copies.write(part.part(0, 0, n, n).as(half), copy.part(0, 0, n, n));
    return copy;
  }

  /** Returns {@code A⁻¹·B}, after the checks that a user's call needs. */
  public Strided checkedSolve(Operand b) {
    Checks.square("solve", packed);
    Checks.sides("solve", packed, b);
    return Systems.invertible("solve", packed, this).solve(b);
  }

  /** Returns the determinant of a square matrix. */
  public Determinant.Value determinant() {
    Checks.square("det", packed);
    return Systems.determinant(this, packed.engine(), packed.dtype());
  }

  @Override
  public Strided solve(Operand b) {
    Strided x = Copies.allocate(b.engine(), packed.dtype().promote(b.dtype()), b.rows(), b.cols());
    Launch.of(PERMUTE, x, b, order).reals(Math.scalb(1.0, -shift)).over(x.rows(), x.cols());
    Workspaces.substitute(lower(), x);
    Workspaces.substitute(upper(), x);
    return x;
  }

  @Override
  public Operand inverse() {
    Strided ones = packed.engine().vector(packed.dtype(), packed.rows());
    return solve(Fills.fill(ones, 1, 0).asDiagonal());
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    determinant.multiply(packed.storedDiagonal(), swaps, (long) shift * packed.rows(), power);
  }
}
