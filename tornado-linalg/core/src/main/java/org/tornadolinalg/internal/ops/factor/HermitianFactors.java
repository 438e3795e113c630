package org.tornadolinalg.internal.ops.factor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.ops.support.Finite;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.spi.Sizes;

/** Finds out whether a Kronecker product, read by its upper half, has Hermitian factors. */
public enum HermitianFactors {
  /** Mirrored entries may differ by the rounding errors that Cholesky itself makes. */
  ON_SCALE_OF_DIAGONAL(4),
  /** Mirrored entries may differ by the rounding of the factor's largest entry. */
  ON_SCALE_OF_LARGEST(8);

  private static final Kernel ASYMMETRY =
      Kernel.perElement("check_hermitian", 2, HermitianFactors::define);

  private final int fewestRoundings;

  HermitianFactors(int fewestRoundings) {
    this.fewestRoundings = fewestRoundings;
  }

  /**
   * Returns whether the product's upper half is that of a product of Hermitian matrices, with one
   * host read. It takes in both halves of a factor only where an earlier one has entries off its
   * diagonal. If it is not, and the product is too large to store, the operation is refused.
   */
  public boolean makeUp(String operation, Product product) {
    if (!Checks.hasSquareFactors(product)) {
      return false;
    }
    DType dtype = product.dtype().floatingType();
    Flags.Flag found = product.engine().flags().next();
    boolean first = true;
    for (Operand factor : product.factors()) {
      boolean diagonalOnly = first || factor.structure() == Structure.DIAGONAL;
      if (!factor.structure().isHermitian() && (!diagonalOnly || factor.dtype().isComplex())) {
        check(factor, dtype, diagonalOnly, found);
      }
      first &= factor.rows() == 1 || factor.structure() == Structure.DIAGONAL;
    }
    boolean hermitian = !found.isRaised();
    if (!hermitian && product.size() > Sizes.MAX_NUMBERS / Sizes.parts(dtype)) {
      throw refusal(operation, product);
    }
    return hermitian;
  }

  private void check(Operand factor, DType dtype, boolean diagonalOnly, Flags.Flag found) {
    int n = factor.rows();
    List<Operand> operands = new ArrayList<>(List.of(factor, found.word()));
    if (this == ON_SCALE_OF_LARGEST) {
      operands.add(Magnitude.largest(factor, dtype));
    }
    Launch.of(ASYMMETRY, operands)
        .integers(found.ticket(), diagonalOnly ? 1 : 0)
        .reals(Math.max(fewestRoundings, Math.sqrt(n)) * dtype.epsilon())
        .options(dtype, this)
        .over(n, diagonalOnly ? 1 : n);
  }

  private static void define(Builder k) {
    Mat a = k.operand();
    FlagWord found = FlagWord.take(k);
    DType dtype = k.option(DType.class);
    Val i = k.index(0);
    Val j = k.scalar(DType.BOOL).select(i, k.index(1));
    UnaryOperator<Val> root = n -> a.loadWidened(n, n, dtype).magnitude().sqrt();
    Val scale =
        k.option(HermitianFactors.class) == ON_SCALE_OF_LARGEST
            ? k.operand().load(0)
            : root.apply(i).times(root.apply(j));
    Val gap = a.loadWidened(i, j, dtype).minus(a.loadWidened(j, i, dtype).conj());
    Val bound = scale.times(k.scalar(dtype.realType()));
    found.raiseIf(gap.magnitude().atMost(bound).and(bound.isFinite()).not());
  }

  private static RuntimeException refusal(String operation, Product product) {
    if (!product.factors().stream().allMatch(Finite::holds)) {
      return Checks.nonFinite(operation, product);
    }
    return new InvalidArgumentException(
        ("%s: the %s Kronecker product is too large to store, and has a factor that is not"
                + " Hermitian; wrap each factor with hermitian()")
            .formatted(operation, product.shape()));
  }
}
