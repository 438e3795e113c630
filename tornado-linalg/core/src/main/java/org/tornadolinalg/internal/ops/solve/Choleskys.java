package org.tornadolinalg.internal.ops.solve;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.tornadolinalg.DType;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.factor.Symmetry;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/**
 * {@code A = L·Lᴴ}, by structure. Of an operand that passes for Hermitian, the upper half is read.
 */
public final class Choleskys {

  /** The factor L, which means nothing if there is a pivot that is not positive. */
  public record Outcome(Operand lower, OptionalInt failure) {}

  private static final Kernel ROOTS =
      Kernel.perEntry(
          "cholesky_diagonal",
          (k, roots, i) -> {
            Val entry = k.operand().load(i).real().cast(roots.dtype().realType());
            FlagWord failed = FlagWord.take(k);
            Val pivot = entry.times(k.scalar(entry.dtype()));
            failed.raiseIf(Pivots.isNotPositive(pivot));
            roots.store(i, pivot.sqrt());
          });

  private static final Kernel UPPER_HALF =
      Kernel.perEntry(
          "cholesky_copy",
          (k, target, i, j) -> {
            Mat a = k.operand();
            Val sign = k.scalar(target.dtype().realType());
            Val entry =
                k.guarded(
                    i.atMost(j),
                    () -> a.loadWidened(i, j, target.dtype()).times(sign),
                    k.constant(target.dtype(), 0));
            target.store(
                i, j, entry.isComplex() ? i.equalTo(j).select(entry.real(), entry) : entry);
          });

  private Choleskys() {}

  /** Factors into new memory, with at most two host reads if all is well. */
  public static Outcome factor(Operand a) {
    Checks.square(a);
    if (a instanceof Product product && Symmetry.ON_SCALE_OF_DIAGONAL.holdsForFactors(product)) {
      return KroneckerCholesky.factor(product);
    }
    Outcome outcome = factor(a, 1, a.dtype().floatingType());
    // Where a variance is 0, the diagonal gives no scale for the rounding errors beside it.
    (outcome.failure.isEmpty() ? Symmetry.ON_SCALE_OF_DIAGONAL : Symmetry.ON_SCALE_OF_LARGEST)
        .require(a);
    return outcome;
  }

  /** Factors {@code sign·A}. */
  static Outcome factor(Operand a, double sign, DType dtype) {
    return a.structure() == Structure.DIAGONAL
        ? ofDiagonal(a, sign, dtype)
        : ofHalf(a, sign, dtype);
  }

  private static Outcome ofDiagonal(Operand a, double sign, DType dtype) {
    Strided roots = a.engine().vector(dtype, a.rows());
    Flags.Flag failed = a.engine().flags().next();
    Launch.of(ROOTS, roots, a.diagonal()).raising(failed).reals(sign).run();
    Strided lower = roots.asDiagonal();
    if (!failed.isRaised()) {
      return new Outcome(lower, OptionalInt.empty());
    }
    Finite.require(realParts((Strided) a.diagonal()).asDiagonal());
    return new Outcome(lower, Pivots.NOT_POSITIVE.firstOn(lower));
  }

  private static Strided realParts(Strided vector) {
    return Workspaces.seenBy(vector.dtype().realType(), vector).column(0);
  }

  private static Outcome ofHalf(Operand a, double sign, DType dtype) {
    int n = a.rows();
    Strided upper = Workspaces.padded(a.engine(), dtype, n, n);
    // The transpose holds the lower half of conj(A), whose factor is conj(L).
    Strided columns = upper.transposed();
    OptionalInt failure =
        (sign == 1 ? byRoutine(upperHalf(a), columns) : Optional.<OptionalInt>empty())
            .orElseGet(() -> byBlocks(a, sign, columns));
    if (failure.isPresent()) {
      // NaN and infinity always reach the diagonal, so only now can there be any.
      copyUpperHalf(a, sign, upper);
      Finite.require(upper);
    }
    return new Outcome(columns.conjugated().as(Structure.LOWER), failure);
  }

  /** Returns the first bad pivot, or nothing at all if the device does not take the whole. */
  private static Optional<OptionalInt> byRoutine(Operand a, Strided columns) {
    if (!(a instanceof Strided x && x.isGeneral() && x.dtype() == columns.dtype()) || x.isEmpty()) {
      return Optional.empty();
    }
    Strided status = a.engine().vector(DType.I32, 1);
    if (!RoutineLaunch.of(Routine.CHOLESKY, columns, status, x.transposed()).tryRun()) {
      return Optional.empty();
    }
    int pivot = (int) Scalars.readLong(status);
    return Optional.of(pivot == 0 ? OptionalInt.empty() : OptionalInt.of(pivot - 1));
  }

  private static OptionalInt byBlocks(Operand a, double sign, Strided columns) {
    copyUpperHalf(a, sign, columns.transposed());
    if (!columns.isEmpty()) {
      BlockedCholesky.factor(columns);
    }
    return Pivots.NOT_POSITIVE.firstOn(columns);
  }

  /** Returns a matrix whose upper half is stored, and is A's. */
  private static Operand upperHalf(Operand a) {
    return a instanceof Strided x && x.structure().isHermitian()
        ? (x.structure().storesUpper() ? x : x.adjoint()).as(Structure.GENERAL)
        : a;
  }

  private static void copyUpperHalf(Operand a, double sign, Strided target) {
    Launch.of(UPPER_HALF, target, upperHalf(a)).reals(sign).run();
  }

  /** Returns {@code (L·Lᴴ)⁻¹·B}. */
  public static Strided solve(Operand lower, Operand b) {
    Checks.sides(lower, b);
    Factored forward = Systems.ofInvertibleFactor(lower);
    Factored back = Systems.ofInvertibleFactor(lower.adjoint());
    Function<Operand, Strided> solver = sides -> back.solve(forward.solve(sides));
    return lower.structure() == Structure.DIAGONAL
        ? solver.apply(b)
        : Overflows.avoiding(solver, b);
  }

  /** Returns {@code det(L·Lᴴ)}. */
  public static Determinant.Value determinant(Operand lower) {
    Determinant determinant = new Determinant(lower.engine(), lower.dtype());
    Systems.ofInvertibleFactor(lower).contributeTo(determinant, 2);
    return determinant.finish();
  }

  public static NotPositiveDefiniteException notPositiveDefinite(int size, int index) {
    return new NotPositiveDefiniteException(
        ("the %d×%d matrix is not positive definite: pivot %d is not positive;"
                + " add to its diagonal, or use lu or eigh")
            .formatted(size, size, index),
        index);
  }
}
