package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Wide;

/**
 * Multiplies entries: integers wrapping round, and floating ones as {@link Wide} numbers, so that
 * only the result can leave the range. It remembers a structural zero, which stays exact beside an
 * infinity.
 */
record Multiplication(DType type) implements Reducer {
  @Override
  public List<DType> stateTypes() {
    return type.isFloating() ? List.of(type, DType.I64, DType.BOOL) : List.of(type);
  }

  @Override
  public List<Val> identity(Builder k) {
    Val one = k.constant(type, 1);
    return type.isFloating()
        ? List.of(one, k.longInteger(0), k.constant(DType.BOOL, 0))
        : List.of(one);
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    Val x = entry.value(0).cast(type);
    return type.isFloating() ? state(Wide.of(x), entry.isStructuralZero(0)) : List.of(x);
  }

  @Override
  public List<Val> combine(Builder k, List<Val> left, List<Val> right) {
    Val product = times(left.get(0), right.get(0));
    return type.isFloating()
        ? state(
            new Wide(product, left.get(1).plus(right.get(1))).normalised(),
            left.get(2).or(right.get(2)))
        : List.of(product);
  }

  /** Most entries leave the mantissa near 1, and need no step. */
  @Override
  public List<Val> append(Builder k, List<Val> state, Entry entry) {
    if (!type.isFloating()) {
      return combine(k, state, map(k, entry));
    }
    Val x = entry.value(0).cast(type);
    Val zero = entry.isStructuralZero(0);
    Wide plain = new Wide(times(state.get(0), x), state.get(1));
    States.Variable result = States.Variable.of(k, state(plain, state.get(2).or(zero)));
    k.when(
        plain.isNormalised().not(), () -> result.set(combine(k, state, state(Wide.of(x), zero))));
    return result.get();
  }

  @Override
  public Val finish(List<Val> state, Val count) {
    Val product = state.getFirst();
    return type.isFloating()
        ? state.get(2).select(product.number(0), new Wide(product, state.get(1)).value())
        : product;
  }

  private static List<Val> state(Wide product, Val zero) {
    return List.of(product.mantissa(), product.steps(), zero);
  }

  /** The imaginary zero of the identity must not turn an infinite factor into NaN. */
  private static Val times(Val x, Val y) {
    Val product = x.times(y);
    return x.isComplex() ? x.equalTo(1).select(y, y.equalTo(1).select(x, product)) : product;
  }
}
