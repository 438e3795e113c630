package org.tornadolinalg.tests.map;

import static org.tornadolinalg.Linalg.map;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Expr;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Each method of {@link Expr} that takes a Java number, against Java's own operator. */
@Tag("once")
class NumberOperandsTest extends OnDevice {
  private static final Map<String, DoubleBinaryOperator> MEANINGS =
      Map.ofEntries(
          Map.entry("plus", (x, y) -> x + y),
          Map.entry("minus", (x, y) -> x - y),
          Map.entry("times", (x, y) -> x * y),
          Map.entry("div", (x, y) -> x / y),
          Map.entry("pow", Math::pow),
          Map.entry("min", Math::min),
          Map.entry("max", Math::max),
          Map.entry("lessThan", (x, y) -> x < y ? 1 : 0),
          Map.entry("atMost", (x, y) -> x <= y ? 1 : 0),
          Map.entry("greaterThan", (x, y) -> x > y ? 1 : 0),
          Map.entry("atLeast", (x, y) -> x >= y ? 1 : 0),
          Map.entry("equalTo", (x, y) -> x == y ? 1 : 0),
          Map.entry("notEqualTo", (x, y) -> x != y ? 1 : 0));

  @Test
  void longsAndDoublesMeanWhatTheyDoInJava() throws ReflectiveOperationException {
    for (String name : MEANINGS.keySet()) {
      check(Expr.class.getMethod(name, long.class), 3L);
      check(Expr.class.getMethod(name, double.class), 2.5);
    }
  }

  private static void check(Method method, Number y) {
    double[] xs = {0.5, 2.5, 3, 7, Double.NaN};
    DoubleBinaryOperator meaning = MEANINGS.get(method.getName());
    Host.of(xs.length, 1, (i, _) -> Complex.of(meaning.applyAsDouble(xs[i], y.doubleValue()), 0))
        .assertMatches(method.toString(), map(x -> call(method, x, y), DEVICE.vector(xs)), 4);
  }

  private static Expr call(Method method, Expr x, Number y) {
    try {
      return (Expr) method.invoke(x, y);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.toString(), e);
    }
  }
}
