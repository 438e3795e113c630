package org.tornadolinalg.internal.ops.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;

/** The Cholesky factor of a Kronecker product of Hermitian matrices: the product of theirs. */
final class KroneckerCholesky {
  private KroneckerCholesky() {}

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
