package org.tornadolinalg.internal.ops.solve;

import java.util.List;
import java.util.OptionalInt;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.support.Exponents;
import org.tornadolinalg.internal.ops.support.Search;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;

/** What makes a pivot useless. NaN and infinity always do. */
public enum Pivots implements Search.Fault {
  ZERO,
  NOT_POSITIVE,
  /** Zero, or so far from 1 that the quotient of two pivots may be out of range. */
  EXTREME;

  @Override
  public Val at(Mat a, Val i, Val j) {
    Val pivot = a.load(i, j);
    return switch (this) {
      case ZERO -> pivot.equalTo(0).or(pivot.isFinite().not());
      case NOT_POSITIVE -> isNotPositive(pivot);
      case EXTREME -> {
        double far = Math.scalb(1.0, Exponents.highest(a.dtype()) / 2);
        yield pivot.magnitude().greaterThan(1 / far).and(pivot.magnitude().lessThan(far)).not();
      }
    };
  }

  /** Tests the real part alone, as the diagonal of a Hermitian matrix counts as real. */
  static Val isNotPositive(Val pivot) {
    return pivot.real().greaterThan(0).and(pivot.real().isFinite()).not();
  }

  /** Returns the first such entry on a matrix's diagonal, in one launch and one host read. */
  public OptionalInt firstOn(Operand matrix) {
    Operand diagonal = matrix.diagonal();
    int index = diagonal.isEmpty() ? 0 : Search.first(diagonal, this);
    return index < diagonal.rows() ? OptionalInt.of(index) : OptionalInt.empty();
  }

  /** Returns the first bad pivot of a Kronecker product, given the first of each factor. */
  static OptionalInt firstOf(Product product, List<OptionalInt> ofFactors) {
    int first = product.rows();
    int stride = product.rows();
    for (int f = 0; f < ofFactors.size(); f++) {
      stride /= product.factors().get(f).rows();
      if (ofFactors.get(f).isPresent()) {
        first = Math.min(first, ofFactors.get(f).getAsInt() * stride);
      }
    }
    return first < product.rows() ? OptionalInt.of(first) : OptionalInt.empty();
  }
}
