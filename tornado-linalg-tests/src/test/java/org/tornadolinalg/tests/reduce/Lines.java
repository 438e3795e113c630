package org.tornadolinalg.tests.reduce;

import static org.tornadolinalg.Linalg.count;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.tests.support.Host;

/** Expected values: plain loops over the lines of a host matrix. */
final class Lines {
  static final List<Axis> AXES = List.of(Axis.values());

  private Lines() {}

  static List<Complex> entries(Host a) {
    return IntStream.range(0, a.rows() * a.cols())
        .mapToObj(n -> a.get(n / a.cols(), n % a.cols()))
        .toList();
  }

  static Host whole(Host a, Function<List<Complex>, Complex> reduction) {
    return Host.of(1, 1, (_, _) -> reduction.apply(entries(a)));
  }

  static Host along(Host a, Axis axis, Function<List<Complex>, Complex> reduction) {
    Host rows = axis == Axis.DOWN ? a.transpose() : a;
    return Host.of(
        rows.rows(),
        1,
        (i, _) ->
            reduction.apply(
                IntStream.range(0, rows.cols()).mapToObj(j -> rows.get(i, j)).toList()));
  }

  static Host scan(Host a, Axis axis, BinaryOperator<Complex> operator) {
    if (axis == Axis.DOWN) {
      return scan(a.transpose(), Axis.ACROSS, operator).transpose();
    }
    Complex[][] running = new Complex[a.rows()][a.cols()];
    for (int i = 0; i < a.rows(); i++) {
      for (int j = 0; j < a.cols(); j++) {
        running[i][j] = j == 0 ? a.get(i, j) : operator.apply(running[i][j - 1], a.get(i, j));
      }
    }
    return Host.of(a.rows(), a.cols(), (i, j) -> running[i][j]);
  }

  static Complex real(double x) {
    return Complex.of(x, 0);
  }

  /** Returns lengths on both sides of every run, group, step and chunk of the kernels. */
  static int[] boundaries() {
    return IntStream.of(
            1, 4, 8, 16, 32, 64, 128, 256, 512, 768, 1024, 1792, 2048, 4096, 8192, 16_384)
        .flatMap(n -> IntStream.of(n - 1, n, n + 1))
        .toArray();
  }

  /** Returns shapes with each of those lengths, in either direction, beside few and many lines. */
  static List<int[]> shapes(boolean few) {
    List<int[]> shapes = new ArrayList<>();
    int[] others = {1, 2, 3, 33, 257};
    int turn = 0;
    for (int length : boundaries()) {
      for (int other : others) {
        if (length * other < 140_000 && (!few || turn++ % 4 == 0)) {
          shapes.add(new int[] {length, other});
          shapes.add(new int[] {other, length});
        }
      }
    }
    return shapes;
  }

  /** Returns small integers, whose sums every floating type holds exactly. */
  static double[] integers(int count, long seed) {
    return new SplittableRandom(seed).ints(count, -9, 10).asDoubleStream().toArray();
  }
}
