package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;

/** Multiplies entries. It remembers a structural zero, which stays exact beside an infinity. */
record Multiplication(DType type) implements Reducer {
  @Override
  public List<DType> stateTypes() {
    return List.of(type, DType.BOOL);
  }

  @Override
  public List<Val> identity(Builder k) {
    return List.of(k.constant(type, 1), k.constant(DType.BOOL, 0));
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    return List.of(entry.value(0).cast(type), entry.isStructuralZero(0));
  }

  @Override
  public List<Val> combine(List<Val> left, List<Val> right) {
    return List.of(times(left.get(0), right.get(0)), left.get(1).or(right.get(1)));
  }

  @Override
  public Val finish(List<Val> state, Val count) {
    return state.get(1).select(state.get(0).number(0), state.get(0));
  }

  /** The imaginary zero of the identity must not turn an infinite factor into NaN. */
  private static Val times(Val x, Val y) {
    Val product = x.times(y);
    return x.isComplex() ? x.equalTo(1).select(y, y.equalTo(1).select(x, product)) : product;
  }
}
