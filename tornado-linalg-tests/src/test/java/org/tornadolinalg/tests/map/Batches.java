package org.tornadolinalg.tests.map;

import static org.tornadolinalg.Linalg.map;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.ElementFunction;
import org.tornadolinalg.Expr;

/** Evaluates several functions in one kernel, since on tornado each kernel costs a compilation. */
final class Batches {
  private Batches() {}

  /** Returns a matrix whose row n holds function n of the vectors' elements. */
  static Dense rows(List<ElementFunction> functions, DeviceVector... vectors) {
    List<DeviceArray> operands = new ArrayList<>(List.of(vectors));
    operands.add(
        vectors[0].device().vector(IntStream.range(0, functions.size()).toArray()).asColumn());
    ElementFunction chosen =
        xs -> {
          Expr result = functions.getFirst().apply(xs);
          for (int n = 1; n < functions.size(); n++) {
            result = xs.getLast().equalTo(n).select(functions.get(n).apply(xs), result);
          }
          return result;
        };
    return (Dense) map(chosen, operands);
  }

  static ElementFunction of(UnaryOperator<Expr> function) {
    return xs -> function.apply(xs.getFirst());
  }

  static ElementFunction ofTwo(BinaryOperator<Expr> function) {
    return xs -> function.apply(xs.get(0), xs.get(1));
  }
}
