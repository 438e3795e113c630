package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Val;

/** Keeps the largest or smallest term, or NaN. Of truth values, that is "any" or "all". */
record Extremum(Contribution term, DType type, boolean largest) implements Reducer {
  // Written out: a record's own are slow to start, and every factorisation begins with this one.
  @Override
  public int hashCode() {
    return (term.hashCode() * 31 + type.hashCode()) * 2 + (largest ? 1 : 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Extremum that
        && term == that.term
        && type == that.type
        && largest == that.largest;
  }

  @Override
  public List<DType> stateTypes() {
    return List.of(type);
  }

  @Override
  public List<Val> identity(Builder k) {
    if (term != Contribution.VALUE || type == DType.BOOL) {
      return List.of(k.constant(type, largest ? 0 : 1));
    }
    return List.of(
        switch (type) {
          case I32 -> k.integer(largest ? Integer.MIN_VALUE : Integer.MAX_VALUE);
          case I64 -> k.longInteger(largest ? Long.MIN_VALUE : Long.MAX_VALUE);
          default ->
              k.constant(type, largest ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        });
  }

  @Override
  public List<Val> map(Builder k, Entry entry) {
    return List.of(term.of(entry, type));
  }

  @Override
  public List<Val> combine(Builder k, List<Val> left, List<Val> right) {
    Val x = left.getFirst();
    Val y = right.getFirst();
    if (type == DType.BOOL) {
      return List.of(largest ? x.or(y) : x.and(y));
    }
    return List.of(largest ? x.max(y) : x.min(y));
  }
}
