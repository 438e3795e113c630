package org.tornadolinalg.ejml;

import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.Scope;

/** Measures the conditioning of a user's function by moving its inputs in their last bits. */
final class Sensitivity {
  /** The size of the move, in epsilons: large enough to survive rounding to the input's type. */
  private static final double NUDGE = 2;

  private Sensitivity() {}

  static Bound of(
      List<Dense> inputs, Function<List<Dense>, ? extends DeviceArray> function, Values result) {
    if (!result.dtype.isFloating()) {
      return Bound.EXACT;
    }
    DType coarsest =
        Stream.concat(Stream.of(result.dtype), inputs.stream().map(Dense::dtype))
            .max(Comparator.comparingDouble(DType::epsilon))
            .orElseThrow();
    Device device = inputs.getFirst().device();
    double change;
    try (Scope _ = device.scope()) {
      List<Dense> moved =
          inputs.stream().map(input -> nudged(input, NUDGE * coarsest.epsilon())).toList();
      Values other = Wrappers.resolve(function.apply(moved));
      change =
          Arrays.equals(other.shape, result.shape)
              ? Products.plus(other, -1, result).largest()
              : Double.POSITIVE_INFINITY;
    }
    int order =
        inputs.stream().mapToInt(input -> Math.max(input.rows(), input.cols())).max().orElseThrow();
    return Bound.conditioned(
        coarsest, order, change / (NUDGE * coarsest.epsilon()) / Difference.scale(result), result);
  }

  /** Keeps zeros and symmetry, on which the function may rely. */
  private static Dense nudged(Dense input, double size) {
    if (!input.dtype().isFloating()) {
      return input;
    }
    Values a = Wrappers.resolve(input);
    Values moved =
        Values.floating(
            a.dtype,
            a.shape,
            k -> {
              long pair =
                  (long) Math.min(k / a.cols, k % a.cols) << 32 | Math.max(k / a.cols, k % a.cols);
              return Values.times(
                  a.get(k),
                  Complex.of(new SplittableRandom(pair).nextBoolean() ? 1 + size : 1 - size, 0));
            });
    HostArray wide = moved.toHost();
    if (wide.dtype() == a.dtype) {
      return input.device().matrix(wide);
    }
    HostArray narrow = HostArray.zeros(a.dtype, a.shape);
    for (long n = 0; n < narrow.data().byteSize() / Float.BYTES; n++) {
      narrow
          .data()
          .setAtIndex(
              ValueLayout.JAVA_FLOAT,
              n,
              (float) wide.data().getAtIndex(ValueLayout.JAVA_DOUBLE, n));
    }
    return input.device().matrix(narrow);
  }
}
