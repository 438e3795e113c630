package org.tornadolinalg.ejml;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;

/** Applies a function of a vector to a whole array, or to each of its rows or columns. */
final class Lines {
  private Lines() {}

  /** Returns the columns, the rows, or with no axis all the entries as one line. */
  static List<Values> of(Values a, @Nullable Axis axis) {
    if (axis == null) {
      return List.of(a.reshaped(a.size()));
    }
    Values byRows = axis == Axis.DOWN ? a.transpose() : a;
    return IntStream.range(0, byRows.rows)
        .mapToObj(i -> byRows.pick(Values.shape(byRows.cols), k -> i * byRows.cols + k))
        .toList();
  }

  static int length(Values a, @Nullable Axis axis) {
    if (axis == null) {
      return a.size();
    }
    return axis == Axis.DOWN ? a.rows : a.cols;
  }

  static Values reduce(
      Values a,
      @Nullable Axis axis,
      DType dtype,
      Function<Values, Complex> floating,
      ToLongFunction<Values> exact) {
    List<Values> lines = of(a, axis);
    int[] shape = axis == null ? Values.shape() : Values.shape(lines.size());
    return Values.of(
        dtype, shape, k -> floating.apply(lines.get(k)), k -> exact.applyAsLong(lines.get(k)));
  }

  static Values floating(
      Values a, @Nullable Axis axis, DType dtype, Function<Values, Complex> reduction) {
    return reduce(a, axis, dtype, reduction, line -> (long) reduction.apply(line).real());
  }

  static Values exact(
      Values a, @Nullable Axis axis, DType dtype, ToLongFunction<Values> reduction) {
    return reduce(
        a, axis, dtype, line -> Complex.of((double) reduction.applyAsLong(line), 0), reduction);
  }

  /** Replaces each line by one of the same length. */
  static Values transform(
      Values a, @Nullable Axis axis, DType dtype, UnaryOperator<Values> function) {
    List<Values> lines = of(a, axis).stream().map(function).toList();
    if (axis == null) {
      return lines.getFirst();
    }
    IntFunction<Values> line = k -> lines.get(axis == Axis.DOWN ? k % a.cols : k / a.cols);
    IntUnaryOperator place = k -> axis == Axis.DOWN ? k / a.cols : k % a.cols;
    return Values.of(
        dtype,
        a.shape,
        k -> line.apply(k).get(place.applyAsInt(k)),
        k -> line.apply(k).integer(place.applyAsInt(k)));
  }
}
