package org.tornadolinalg.internal.jvm.spectral;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Routine;

/**
 * The SVD and the Hermitian eigendecomposition of the {@code jvm} device.
 *
 * <p>Each reduces the matrix to a real band, solves that by divide and conquer (by QR iteration if
 * no vectors are wanted), and transforms the vectors back. Errors are small beside the largest
 * value, not beside each value. The work is in double: in the operands themselves if they are of
 * that precision, and otherwise in copies.
 */
public final class JvmDecompositions {
  /** Above this order, complex vectors are transformed in two halves, to save memory. */
  private static final int WHOLE_ORDER = 128;

  private final Runner runner;

  /** Makes decompositions that run on the given threads and GEMM, in {@link #scratchBytes}. */
  public JvmDecompositions(Workers workers, JvmPrimitives primitives, MemorySegment scratch) {
    this.runner = new Runner(workers, primitives, new Scratch(scratch));
  }

  /** Returns the memory that a decomposition of A needs, to give the vectors that are not null. */
  public static long scratchBytes(Block a, @Nullable Block u, @Nullable Block v) {
    int n = a.rows();
    boolean complex = a.dtype().isComplex();
    long copy = worksInPlace(a) ? 0 : Scratch.bytes(n, n, complex);
    long reducing = DeferredMatrix.scratchBytes(n, complex);
    long solving =
        basisBytes(u)
            + basisBytes(v)
            + Scratch.bytes(n, columnsAtOnce(n, complex), complex)
            + Math.max(DivideAndConquer.scratchBytes(n), Reflectors.scratchBytes(n, complex));
    return copy + Math.max(reducing, u == null ? 0 : solving);
  }

  private static boolean worksInPlace(Block a) {
    return a.dtype().realType() == DType.F64 && !a.conjugated();
  }

  /** Real vectors are transformed all at once, so until then their place can hold the basis. */
  private static boolean holdsItsBasis(Block vectors) {
    return vectors.dtype() == DType.F64
        && vectors.colStride() == 1
        && vectors.rowStride() == vectors.cols();
  }

  private static long basisBytes(@Nullable Block vectors) {
    return vectors == null || holdsItsBasis(vectors)
        ? 0
        : Scratch.bytes(vectors.rows(), vectors.rows(), false);
  }

  private View workOn(Block a) {
    return worksInPlace(a) ? View.of(a) : BlockCopies.load(runner.scratch, a);
  }

  /** Returns a real identity matrix, stored by columns, from which the vectors will be made. */
  private View identityFor(Block vectors) {
    int n = vectors.rows();
    View basis;
    if (holdsItsBasis(vectors)) {
      basis = View.of(vectors).adjoint();
      basis.clear();
    } else {
      basis = runner.scratch.zeros(n, n, false);
    }
    for (int i = 0; i < n; i++) {
      basis.set(i, i, 1, 0);
    }
    return basis;
  }

  /** See {@link Routine#SVD}. Returns false if an iteration reached its cap. */
  public boolean svd(Block a, Block values, @Nullable Block u, @Nullable Block v) {
    int n = a.rows();
    Reduction band = Reduction.toBidiagonal(runner, workOn(a));
    double[] d = band.diagonal;
    if (u == null || v == null) {
      boolean converged = new QrIteration(d, band.offDiagonal, null, null).bidiagonal(0, n, false);
      BlockCopies.store(d, Ordering.descending(d), values);
      return converged;
    }
    View left = identityFor(u);
    View right = identityFor(v);
    View scratch = scratchFor(a);
    long mark = runner.scratch.mark();
    if (!new DivideAndConquer(runner, d, band.offDiagonal, scratch).singularVectors(left, right)) {
      return false;
    }
    runner.scratch.release(mark);
    int[] order = Ordering.descending(d);
    storeVectors(band.left, left, order, scratch, u);
    storeVectors(band.right, right, order, scratch, v);
    BlockCopies.store(d, order, values);
    return true;
  }

  /** See {@link Routine#EIGH}. Returns false if an iteration reached its cap. */
  public boolean eigh(Block a, Block values, @Nullable Block vectors) {
    int n = a.rows();
    Reduction band = Reduction.toTridiagonal(runner, workOn(a));
    double[] d = band.diagonal;
    if (vectors == null) {
      boolean converged = new QrIteration(d, band.offDiagonal, null, null).tridiagonal(0, n);
      BlockCopies.store(d, Ordering.ascending(d), values);
      return converged;
    }
    View basis = identityFor(vectors);
    View scratch = scratchFor(a);
    long mark = runner.scratch.mark();
    if (!new DivideAndConquer(runner, d, band.offDiagonal, scratch).eigenvectors(basis)) {
      return false;
    }
    runner.scratch.release(mark);
    int[] order = Ordering.ascending(d);
    storeVectors(band.left, basis, order, scratch, vectors);
    BlockCopies.store(d, order, values);
    return true;
  }

  private View scratchFor(Block a) {
    boolean complex = a.dtype().isComplex();
    return runner.scratch.zeros(a.rows(), columnsAtOnce(a.rows(), complex), complex);
  }

  private static int columnsAtOnce(int n, boolean complex) {
    return complex && n > WHOLE_ORDER ? Math.ceilDiv(n, 2) : n;
  }

  private void storeVectors(
      Reflectors reflectors, View basis, int[] order, View scratch, Block target) {
    int n = order.length;
    for (int first = 0; first < n; first += scratch.cols()) {
      View columns = scratch.block(0, 0, n, Math.min(scratch.cols(), n - first));
      reflectors.transform(runner, basis, order, first, columns);
      BlockCopies.store(columns, target, first);
    }
  }
}
