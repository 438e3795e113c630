package org.tornadolinalg.internal.ops.solve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import org.tornadolinalg.internal.ops.product.KroneckerProducts;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/** A Kronecker product of square factors, each factored by itself. */
final class KroneckerSystem implements Factored {
  private final Product product;
  private final Map<Operand, Factored> systems = new HashMap<>();

  /** A factor that appears twice is factored once. */
  KroneckerSystem(Product product, Function<Operand, Factored> factorisation) {
    this.product = product;
    product.factors().forEach(factor -> systems.computeIfAbsent(factor, factorisation));
  }

  private Factored of(Operand factor) {
    return Objects.requireNonNull(systems.get(factor));
  }

  @Override
  public OptionalInt zeroPivot() {
    return Pivots.firstOf(
        product, product.factors().stream().map(factor -> of(factor).zeroPivot()).toList());
  }

  @Override
  public Strided solve(Operand b) {
    return KroneckerProducts.applyFactors(product, b, (factor, sides) -> of(factor).solve(sides));
  }

  @Override
  public Operand inverse() {
    return product.map(factor -> of(factor).inverse());
  }

  @Override
  public void contributeTo(Determinant determinant, long power) {
    for (Operand factor : product.factors()) {
      of(factor).contributeTo(determinant, power * (product.rows() / factor.rows()));
    }
  }

  @Override
  public List<Strided> parts() {
    return systems.values().stream().flatMap(system -> system.parts().stream()).toList();
  }
}
