package org.tornadolinalg.cli.catalogue;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;

/** Reductions and scans, of a whole array or along an axis. */
final class Reductions {
  static final List<Operation> ALL =
      List.of(
          reduction("sum", "sum", Linalg::sum, Linalg::sum, Reference::sum, Reference::sum),
          reduction(
              "prod", "product", Linalg::prod, Linalg::prod, Reference::prod, Reference::prod),
          reduction("mean", "mean", Linalg::mean, Linalg::mean, Reference::mean, Reference::mean),
          reduction(
              "min", "smallest entry", Linalg::min, Linalg::min, Reference::min, Reference::min),
          reduction(
              "max", "largest entry", Linalg::max, Linalg::max, Reference::max, Reference::max),
          reduction(
              "argmin",
              "index, from 0, of the first smallest entry",
              Linalg::argmin,
              Linalg::argmin,
              Reference::argmin,
              Reference::argmin),
          reduction(
              "argmax",
              "index, from 0, of the first largest entry",
              Linalg::argmax,
              Linalg::argmax,
              Reference::argmax,
              Reference::argmax),
          reduction(
              "count",
              "count of entries that are not 0",
              Linalg::count,
              Linalg::count,
              Reference::count,
              Reference::count),
          reduction(
              "any",
              "whether an entry is not 0",
              Linalg::any,
              Linalg::any,
              Reference::any,
              Reference::any),
          reduction(
              "all",
              "whether no entry is 0",
              Linalg::all,
              Linalg::all,
              Reference::all,
              Reference::all),
          new Operation(
              "norm A [--ord] [--axis]",
              "norm of a vector or a matrix",
              c ->
                  along(
                      c,
                      a -> Linalg.norm(a, c.norm()),
                      (a, axis) -> Linalg.norm(a, c.norm(), axis)),
              c ->
                  along(
                      c,
                      a -> Reference.norm(a, c.norm()),
                      (a, axis) -> Reference.norm(a, c.norm(), axis))),
          new Operation(
              "dot x y",
              "inner product, with x conjugated",
              c -> Linalg.dot(c.vector(0), c.vector(1)),
              c -> Reference.dot(c.vector(0), c.vector(1))),
          Operation.ofMatrix("trace", "sum of the diagonal", Linalg::trace, Reference::trace),
          scan(
              "cumsum",
              "running sums",
              Linalg::cumsum,
              Linalg::cumsum,
              Reference::cumsum,
              Reference::cumsum),
          scan(
              "cumprod",
              "running products",
              Linalg::cumprod,
              Linalg::cumprod,
              Reference::cumprod,
              Reference::cumprod));

  private Reductions() {}

  private static Operation reduction(
      String name,
      String summary,
      Function<DeviceArray, DeviceArray> whole,
      BiFunction<DeviceMatrix, Axis, DeviceArray> lines,
      Function<DeviceArray, Expected> wholeReference,
      BiFunction<DeviceMatrix, Axis, Expected> linesReference) {
    return new Operation(
        name + " A [--axis]",
        summary,
        c -> along(c, whole, lines),
        c -> along(c, wholeReference, linesReference));
  }

  private static Operation scan(
      String name,
      String summary,
      Function<DeviceVector, DeviceArray> whole,
      BiFunction<DeviceMatrix, Axis, DeviceArray> lines,
      Function<DeviceVector, Expected> wholeReference,
      BiFunction<DeviceMatrix, Axis, Expected> linesReference) {
    String user = name + " without --axis";
    return reduction(
        name,
        summary,
        a -> whole.apply(Call.asVector(user, a)),
        lines,
        a -> wholeReference.apply(Call.asVector(user, a)),
        linesReference);
  }

  /** As in NumPy, a vector has axis 0 alone. */
  private static <R> R along(
      Call c, Function<DeviceArray, R> whole, BiFunction<DeviceMatrix, Axis, R> lines) {
    Optional<Axis> axis = c.axis();
    if (axis.isEmpty() || (c.isVector(0) && axis.get() == Axis.DOWN)) {
      return whole.apply(c.array(0));
    }
    if (c.isVector(0)) {
      throw new ShapeException(c.array(0) + " has no axis 1; leave out --axis");
    }
    return lines.apply(c.matrix(0), axis.get());
  }
}
