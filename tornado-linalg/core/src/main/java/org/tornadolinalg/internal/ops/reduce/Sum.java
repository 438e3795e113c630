package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;

/** Adds integers exactly, wrapping round. */
record Sum(Contribution term, DType type) implements Reducer {
  /** Returns the sum that suits a type. */
  static Reducer of(Contribution term, DType type) {
    return type.isFloating() ? new FloatingSum(term, type, false) : new Sum(term, type);
  }

  /** Returns the type of a sum or product of such entries. */
  static DType typeFor(DType entries) {
    return entries.isFloating() ? entries : DType.I64;
  }

  @Override
  public List<DType> stateTypes() {
    return List.of(type);
  }

  @Override
  public List<Val> identity(Builder k) {
    return List.of(k.constant(type, 0));
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    return List.of(term.of(entry, type));
  }

  @Override
  public List<Val> combine(Builder k, List<Val> left, List<Val> right) {
    return List.of(left.getFirst().plus(right.getFirst()));
  }
}
