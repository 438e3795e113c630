package org.tornadolinalg.internal.ops.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;

/** The Cholesky factor of a Kronecker product of Hermitian matrices: the product of theirs. */
final class KroneckerCholesky {
  /** Compares mirrored entries on the scale of the rounding errors that Cholesky itself makes. */
  private static final Kernel ASYMMETRY =
      Kernel.perElement(
          "check_hermitian",
          2,
          k -> {
            Mat a = k.operand();
            FlagWord found = FlagWord.take(k);
            DType dtype = k.option(DType.class);
            Val i = k.index(0);
            Val j = k.scalar(DType.BOOL).select(i, k.index(1));
            Val scale =
                a.loadWidened(i, i, dtype)
                    .magnitude()
                    .sqrt()
                    .times(a.loadWidened(j, j, dtype).magnitude().sqrt());
            Val gap = a.loadWidened(i, j, dtype).minus(a.loadWidened(j, i, dtype).conj());
            found.raiseIf(gap.magnitude().atMost(scale.times(k.scalar(dtype.realType()))).not());
          });

  private static final int FEWEST_ROUNDINGS = 4;

  private KroneckerCholesky() {}

  /**
   * Returns whether the product's upper half is that of a product of Hermitian matrices. It takes
   * in both halves of a factor only where an earlier one has entries off its diagonal.
   */
  static boolean applies(Product product) {
    if (!Checks.hasSquareFactors(product)) {
      return false;
    }
    DType dtype = product.dtype().floatingType();
    Flags.Flag found = product.engine().flags().next();
    boolean first = true;
    for (Operand factor : product.factors()) {
      int n = factor.rows();
      boolean diagonalOnly = first || factor.structure() == Structure.DIAGONAL;
      if (!factor.structure().isHermitian() && (!diagonalOnly || factor.dtype().isComplex())) {
        Launch.of(ASYMMETRY, factor, found.word())
            .integers(found.ticket(), diagonalOnly ? 1 : 0)
            .reals(Math.max(FEWEST_ROUNDINGS, Math.sqrt(n)) * dtype.epsilon())
            .options(dtype)
            .over(n, diagonalOnly ? 1 : n);
      }
      first &= n == 1 || factor.structure() == Structure.DIAGONAL;
    }
    boolean hermitian = !found.isRaised();
    if (!hermitian && product.size() > Integer.MAX_VALUE) {
      throw refusal(product);
    }
    return hermitian;
  }

  private static RuntimeException refusal(Product product) {
    if (!product.factors().stream().allMatch(Finite::holds)) {
      return Checks.nonFinite("cholesky", product);
    }
    return new InvalidArgumentException(
        ("cholesky: the %s Kronecker product is too large to store, and has a factor that is not"
                + " Hermitian; wrap each factor with hermitian()")
            .formatted(product.shape()));
  }

  /** Factors with a negative first entry are negated, which in pairs changes nothing. */
  static Choleskys.Outcome factor(Product product) {
    DType dtype = product.dtype().floatingType();
    List<Operand> lowers = new ArrayList<>();
    List<OptionalInt> failures = new ArrayList<>();
    double signOfAll = 1;
    for (Operand factor : product.factors()) {
      Choleskys.Outcome outcome = Choleskys.factor(factor, 1, dtype);
      if (outcome.failure().equals(OptionalInt.of(0))) {
        outcome = Choleskys.factor(factor, -1, dtype);
        signOfAll = -signOfAll;
      }
      lowers.add(outcome.lower());
      failures.add(outcome.failure());
    }
    OptionalInt failure = signOfAll < 0 ? OptionalInt.of(0) : Pivots.firstOf(product, failures);
    return new Choleskys.Outcome(Product.of(lowers), failure);
  }
}
