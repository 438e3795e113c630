package org.tornadolinalg.internal.jvm.spectral;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** One matrix, decomposed with vectors and without. Errors are in units of n·eps. */
final class Outcome {
  final ZMatrixRMaj u;
  final ZMatrixRMaj v;
  final double[] values;
  final double[] valuesAlone;
  private final ZMatrixRMaj a;
  private final DType type;
  private final boolean hermitian;
  private final int n;

  Outcome(Workers workers, ZMatrixRMaj matrix, DType type, boolean hermitian, Layout layout) {
    this.type = type;
    this.hermitian = hermitian;
    this.n = matrix.numRows;
    try (Arena arena = Arena.ofShared()) {
      Block input = layout.write(arena, type, matrix);
      this.a = Layout.read(input);
      Block left = layout.allocate(arena, type, n, n, false);
      Block right = hermitian ? left : layout.allocate(arena, type, n, n, false);
      Block with = layout.allocate(arena, type.realType(), n, 1, false);
      Block alone = layout.allocate(arena, type.realType(), n, 1, false);
      Block again = layout.write(arena, type, matrix);
      JvmDecompositions full = solver(workers, arena, input, left, hermitian ? null : right);
      JvmDecompositions bare = solver(workers, arena, again, null, null);
      boolean converged =
          hermitian
              ? full.eigh(input, with, left) && bare.eigh(again, alone, null)
              : full.svd(input, with, left, right) && bare.svd(again, alone, null, null);
      assertThat(converged).as("converged").isTrue();
      this.u = Layout.read(left);
      this.v = Layout.read(right);
      this.values = column(with);
      this.valuesAlone = column(alone);
    }
  }

  /** The scratch memory is no more than was asked for, and full of NaN. */
  private static JvmDecompositions solver(Workers workers, Arena arena, Block a, Block u, Block v) {
    MemorySegment scratch = arena.allocate(JvmDecompositions.scratchBytes(a, u, v), 8);
    return new JvmDecompositions(workers, new JvmPrimitives(workers), scratch.fill((byte) -1));
  }

  double reconstructionError() {
    ZMatrixRMaj scaled = u.copy();
    for (int i = 0; i < scaled.data.length; i++) {
      scaled.data[i] *= values[i / 2 % n];
    }
    return distance(scaled, v, a) / Math.max(norm(a), Double.MIN_NORMAL);
  }

  double orthogonalityError() {
    ZMatrixRMaj identity = CommonOps_ZDRM.identity(n);
    double left = distance(u, u, identity);
    return hermitian ? left : Math.max(left, distance(v, v, identity));
  }

  /** Returns the largest difference between two sorted spectra, relative to the matrix. */
  double valueError(double[] actual, double[] expected) {
    double worst = 0;
    for (int i = 0; i < n; i++) {
      worst = Math.max(worst, Math.abs(actual[i] - expected[i]));
    }
    double largest = Math.max(Math.abs(expected[0]), Math.abs(expected[n - 1]));
    return worst / (n * type.epsilon()) / Math.max(largest, Double.MIN_NORMAL);
  }

  /** Returns EJML's values. The real embedding of a complex matrix has each of them twice. */
  double[] referenceValues() {
    int copies = type.isComplex() ? 2 : 1;
    DMatrixRMaj real = new DMatrixRMaj(copies * n, copies * n);
    for (int i = 0; i < copies * n; i++) {
      for (int j = 0; j < copies * n; j++) {
        int side = i / n - j / n;
        double entry = side == 0 ? a.getReal(i % n, j % n) : side * a.getImag(i % n, j % n);
        // EJML's squares underflow; dropping such entries moves no value by a visible amount.
        real.set(i, j, Math.abs(entry) < 1e-30 ? 0 : entry);
      }
    }
    double[] all = hermitian ? eigenvalues(real) : SingularOps_DDRM.singularValues(real);
    Arrays.sort(all);
    return IntStream.range(0, n)
        .mapToDouble(i -> all[copies * (hermitian ? i : n - 1 - i)])
        .toArray();
  }

  private static double[] eigenvalues(DMatrixRMaj symmetric) {
    // EJML does not converge on some matrices of rank one, but does once they are shifted.
    CommonOps_DDRM.addEquals(symmetric, CommonOps_DDRM.identity(symmetric.numRows));
    var eigen = DecompositionFactory_DDRM.eig(symmetric.numRows, false, true);
    assertThat(eigen.decompose(symmetric)).as("EJML converged").isTrue();
    return IntStream.range(0, symmetric.numRows)
        .mapToDouble(i -> eigen.getEigenvalue(i).real - 1)
        .toArray();
  }

  /** Returns {@code ‖X·Yᴴ − expected‖₁}. */
  private double distance(ZMatrixRMaj x, ZMatrixRMaj y, ZMatrixRMaj expected) {
    ZMatrixRMaj product = new ZMatrixRMaj(n, n);
    CommonOps_ZDRM.multTransB(x, y, product);
    CommonOps_ZDRM.subtract(product, expected, product);
    return norm(product) / (n * type.epsilon());
  }

  private double norm(ZMatrixRMaj matrix) {
    double largest = 0;
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int i = 0; i < n; i++) {
        sum += Math.sqrt(Math.pow(matrix.getReal(i, j), 2) + Math.pow(matrix.getImag(i, j), 2));
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }

  private static double[] column(Block block) {
    ZMatrixRMaj column = Layout.read(block);
    return IntStream.range(0, block.rows()).mapToDouble(i -> column.getReal(i, 0)).toArray();
  }
}
