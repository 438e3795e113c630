package org.tornadolinalg;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.ops.formula.Formula;
import org.tornadolinalg.internal.ops.formula.Term;

/** Records users' functions as formulas that kernels apply. */
final class Formulas {
  private Formulas() {}

  static Formula of(String operation, ElementFunction function, List<DType> inputTypes) {
    return Formula.of(operation, inputTypes, onTerms(operation, function));
  }

  /** Records a function of the row and the column, for a destination of some type. */
  static Formula ofIndices(String operation, BinaryOperator<Expr> function, DType destination) {
    return Formula.of(
        operation, List.of(DType.I64, DType.I64), destination, onTerms(operation, two(function)));
  }

  static ElementFunction one(UnaryOperator<Expr> function) {
    return xs -> function.apply(xs.get(0));
  }

  static ElementFunction two(BinaryOperator<Expr> function) {
    return xs -> function.apply(xs.get(0), xs.get(1));
  }

  static ElementFunction three(ElementFunction.OfThree function) {
    return xs -> function.apply(xs.get(0), xs.get(1), xs.get(2));
  }

  private static Function<List<Term>, Term> onTerms(String operation, ElementFunction function) {
    return terms -> termOf(operation, function.apply(terms.stream().map(Expr::new).toList()));
  }

  private static Term termOf(String operation, @Nullable Expr result) {
    if (result == null) {
      throw new InvalidArgumentException(operation + ": the function returned null, not an Expr");
    }
    return result.term;
  }
}
