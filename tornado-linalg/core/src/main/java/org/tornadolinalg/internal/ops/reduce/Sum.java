package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.support.Compensated;

/** Adds terms: floating ones with compensation, and integers exactly, wrapping round. */
record Sum(Contribution term, DType type, boolean mean) implements Reducer {
  Sum(Contribution term, DType type) {
    this(term, type, false);
  }

  /** Returns the type of a sum or product of such entries. */
  static DType typeFor(DType entries) {
    return entries.isFloating() ? entries : DType.I64;
  }

  // Written out: a record's own are slow to start.
  @Override
  public int hashCode() {
    return (term.hashCode() * 31 + type.hashCode()) * 2 + (mean ? 1 : 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Sum that && term == that.term && type == that.type && mean == that.mean;
  }

  @Override
  public List<DType> stateTypes() {
    return type.isFloating() ? List.of(type, type) : List.of(type);
  }

  @Override
  public List<Val> identity(Builder k) {
    return stateTypes().stream().map(part -> k.constant(part, 0)).toList();
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    Val x = term.of(entry, type);
    return type.isFloating() ? List.of(x, k.constant(type, 0)) : List.of(x);
  }

  @Override
  public List<Val> combine(List<Val> left, List<Val> right) {
    return type.isFloating()
        ? state(total(left).plus(total(right)))
        : List.of(left.getFirst().plus(right.getFirst()));
  }

  @Override
  public List<Val> append(Builder k, List<Val> state, Entry entry) {
    return type.isFloating()
        ? state(total(state).plus(term.of(entry, type)))
        : combine(state, map(k, entry));
  }

  @Override
  public Val finish(List<Val> state, Val count) {
    Val sum = type.isFloating() ? total(state).value() : state.getFirst();
    return mean ? sum.div(count.cast(type.realType())) : sum;
  }

  private static Compensated total(List<Val> state) {
    return new Compensated(state.get(0), state.get(1));
  }

  private static List<Val> state(Compensated total) {
    return List.of(total.sum(), total.error());
  }
}
