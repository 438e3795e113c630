package org.tornadolinalg.tests.sparse;

import static org.tornadolinalg.Linalg.kron;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.tests.support.Host;

/** Sparse matrices for tests. */
public final class Samples {
  private Samples() {}

  /** Returns a matrix with a few entries in most rows, none in row 1, and a full last row. */
  public static Host ragged(DType dtype, int rows, int cols, long seed) {
    Host full = Host.random(dtype, rows, cols, seed);
    SplittableRandom random = new SplittableRandom(seed);
    return Host.of(
        rows,
        cols,
        (i, j) ->
            i == rows - 1 || (i != 1 && random.nextInt(cols) < 3) ? full.get(i, j) : Host.ZERO);
  }

  /** Returns the tridiagonal matrix that has these three numbers in each row. */
  public static Sparse tridiagonal(Device device, int n, double below, double on, double above) {
    int[] i = IntStream.range(1, 3 * n - 1).map(k -> k / 3).toArray();
    int[] j = IntStream.range(1, 3 * n - 1).map(k -> k / 3 + k % 3 - 1).toArray();
    double[] band = {below, on, above};
    return device.sparse(
        n, n, i, j, IntStream.range(1, 3 * n - 1).mapToDouble(k -> band[k % 3]).toArray());
  }

  /** Returns the five-point matrix of an n×n grid: the Laplacian, if there is no drift. */
  public static Sparse grid(Device device, int n, double drift) {
    Sparse line = tridiagonal(device, n, -1 - drift, 2, -1 + drift);
    Diagonal identity = device.identity(DType.F64, n);
    return kron(line, identity).plus(kron(identity, line));
  }
}
