package org.tornadolinalg.ejml;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.tornadolinalg.Adjoint;
import org.tornadolinalg.Complex;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Hermitian;
import org.tornadolinalg.HostSparse;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.Transpose;
import org.tornadolinalg.Triangle;
import org.tornadolinalg.Triangular;

/**
 * Downloads what a wrapper stores and works out the rest here, so no kernel's indexing is trusted.
 */
final class Wrappers {
  private Wrappers() {}

  static Values resolve(DeviceArray array) {
    Require.ownEjml();
    return switch (array) {
      case Transpose a -> resolve(a.transpose()).transpose();
      case Adjoint a -> resolve(a.adjoint()).adjoint();
      case Diagonal a -> diagonal(resolve(a.diagonal()));
      case Triangular a -> triangular(resolve(a.unwrap()), a.triangle(), a.hasUnitDiagonal());
      case Hermitian a -> hermitian(resolve(a.unwrap()), a.triangle());
      case Sparse a -> sparse(a.toHostSparse());
      case Kronecker a -> Products.kronAsRead(resolve(a.factors()));
      case DeviceMatrix a when !(a instanceof Dense) && a.conj() instanceof Dense plain ->
          resolve(plain).conj();
      default -> Values.of(array.toHost());
    };
  }

  /**
   * For products and solves, which widen a Kronecker product's factors and never round its entries.
   */
  static Values resolveUnrounded(DeviceArray array) {
    return array instanceof Kronecker a ? Products.kronOf(resolve(a.factors())) : resolve(array);
  }

  static List<Values> resolve(List<? extends DeviceArray> arrays) {
    return arrays.stream().map(Wrappers::resolve).toList();
  }

  private static Values sparse(HostSparse a) {
    long size = (long) a.rows() * a.cols();
    Require.fit(
        size < 1 << 30, "the reference", "it works on dense copies, and " + a + " has none");
    int[] places = new int[(int) size];
    Arrays.fill(places, -1);
    IntBuffer starts = a.rowStarts();
    IntBuffer columns = a.columnIndices();
    for (int i = 0; i < a.rows(); i++) {
      for (int place = starts.get(i); place < starts.get(i + 1); place++) {
        places[i * a.cols() + columns.get(place)] = place;
      }
    }
    return Values.of(a.values()).pick(Values.shape(a.rows(), a.cols()), k -> places[k]);
  }

  private static Values diagonal(Values entries) {
    int n = entries.rows;
    return entries.pick(Values.shape(n, n), k -> k / n == k % n ? k / n : -1);
  }

  static Values triangular(Values stored, Triangle half, boolean unit) {
    int n = stored.cols;
    Values kept = stored.pick(stored.shape, k -> holds(half, k / n, k % n) ? k : -1);
    IntPredicate one = k -> unit && k / n == k % n;
    return Values.of(
            stored.dtype,
            stored.shape,
            k -> one.test(k) ? Values.ONE : kept.get(k),
            k -> one.test(k) ? 1 : kept.integer(k))
        .withStructuralZeros(kept::isStructuralZero);
  }

  static Values hermitian(Values stored, Triangle half) {
    int n = stored.cols;
    Values mirrored =
        stored.pick(stored.shape, k -> holds(half, k / n, k % n) ? k : k % n * n + k / n);
    return Values.of(
        stored.dtype,
        stored.shape,
        k -> {
          Complex x = mirrored.get(k);
          if (k / n == k % n) {
            return Complex.of(x.real(), 0);
          }
          return holds(half, k / n, k % n) ? x : x.conj();
        },
        mirrored::integer);
  }

  private static boolean holds(Triangle half, int i, int j) {
    return half == Triangle.UPPER ? i <= j : i >= j;
  }
}
