package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;

/** Finds where the first largest or smallest entry is. NaN beats every number. */
record ExtremumPosition(Extremum extreme) implements Reducer {
  @Override
  public List<DType> stateTypes() {
    return List.of(extreme.type(), DType.I64);
  }

  @Override
  public DType resultType() {
    return DType.I64;
  }

  @Override
  public List<Val> identity(Builder k) {
    return List.of(extreme.identity(k).getFirst(), k.longInteger(Long.MAX_VALUE));
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    return List.of(extreme.map(k, entry).getFirst(), entry.position());
  }

  @Override
  public List<Val> combine(Builder k, List<Val> left, List<Val> right) {
    Val x = left.get(0);
    Val y = right.get(0);
    Val better = extreme.largest() ? y.greaterThan(x) : y.lessThan(x);
    Val beats = better.or(y.isNaN().and(x.isNaN().not()));
    Val ties = x.equalTo(y).or(x.isNaN().and(y.isNaN()));
    return States.select(beats.or(ties.and(right.get(1).lessThan(left.get(1)))), right, left);
  }

  @Override
  public Val finish(List<Val> state, Val count) {
    return state.get(1);
  }
}
