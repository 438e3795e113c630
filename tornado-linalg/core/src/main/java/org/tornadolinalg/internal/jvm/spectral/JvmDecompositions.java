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
 * <p>Each reduces the matrix to a real band, solves that by divide and conquer (or by QR iteration,
 * for some values alone), and transforms the vectors back. Errors are small beside the largest
 * value, not beside each value. Vectors are computed in the precision of the operands, and the band
 * in double.
 */
public final class JvmDecompositions {
  /** Above this order, complex vectors are transformed in two halves, to save memory. */
  private static final int WHOLE_ORDER = 128;

  /** Below this order, QR iteration finds eigenvalues alone sooner. */
  private static final int FEWEST_VALUES_DIVIDED = 200;

  private final Runner runner;

  /** Makes decompositions that run on the given threads and GEMM, in {@link #scratchBytes}. */
  public JvmDecompositions(Workers workers, JvmPrimitives primitives, MemorySegment scratch) {
    this.runner = new Runner(workers, primitives, new Scratch(scratch));
  }

  /** Returns the memory that a decomposition of A needs, to give the vectors that are not null. */
  public static long scratchBytes(Block a, @Nullable Block u, @Nullable Block v) {
    int n = a.rows();
    DType dtype = a.dtype();
    long copy = worksInPlace(a) ? 0 : Scratch.bytes(dtype, n, n);
    long solving =
        basisBytes(u)
            + basisBytes(v)
            + Scratch.bytes(dtype, n, columnsAtOnce(a))
            + Math.max(
                DivideAndConquer.scratchBytes(dtype.realType(), n),
                BackTransform.scratchBytes(dtype, n));
    return copy + Math.max(DeferredMatrix.scratchBytes(dtype, n), u == null ? 0 : solving);
  }

  private static boolean worksInPlace(Block a) {
    return !a.conjugate() && (a.rowStride() == 1 || a.colStride() == 1);
  }

  /** Real vectors are transformed all at once, so until then their place can hold the basis. */
  private static boolean holdsItsBasis(Block vectors) {
    return vectors.parts() == 1
        && vectors.colStride() == 1
        && vectors.rowStride() == vectors.cols();
  }

  private static long basisBytes(@Nullable Block vectors) {
    return vectors == null || holdsItsBasis(vectors)
        ? 0
        : Scratch.bytes(vectors.dtype().realType(), vectors.rows(), vectors.rows());
  }

  /** Returns whether the work is on the transpose, whose columns are the contiguous ones. */
  private static boolean isTurned(Block a) {
    return worksInPlace(a) && a.rowStride() != 1;
  }

  private Block workOn(Block a) {
    if (worksInPlace(a)) {
      return isTurned(a) ? a.transposed() : a;
    }
    Block copy = runner.scratch().matrix(a.dtype(), a.rows(), a.rows());
    runner.primitives().transposingCopy(a, copy);
    return copy;
  }

  /** Returns a real identity matrix, stored by columns, from which the vectors will be made. */
  private Block identityFor(Block vectors) {
    int n = vectors.rows();
    Block basis =
        holdsItsBasis(vectors)
            ? vectors.transposed().clearColumns()
            : runner.scratch().zeros(vectors.dtype().realType(), n, n);
    for (int i = 0; i < n; i++) {
      basis.set(i, i, 1, 0);
    }
    return basis;
  }

  /** See {@link Routine#SVD}. Returns false if an iteration reached its cap. */
  public boolean svd(Block a, Block values, @Nullable Block u, @Nullable Block v) {
    Reduction band = Reduction.toBidiagonal(runner, workOn(a));
    double[] d = band.diagonal;
    if (u == null || v == null) {
      boolean converged =
          new QrIteration(d, band.offDiagonal, null, null).bidiagonal(0, d.length, false);
      store(d, Ordering.descending(d), values);
      return converged;
    }
    // If Aᵀ = U·Σ·Vᴴ, then A = conj(V)·Σ·conj(U)ᴴ.
    boolean turned = isTurned(a);
    Block left = identityFor(turned ? v : u);
    Block right = identityFor(turned ? u : v);
    Block scratch = runner.scratch().matrix(a.dtype(), a.rows(), columnsAtOnce(a));
    long mark = runner.scratch().mark();
    if (!new DivideAndConquer(runner, d, band.offDiagonal).singularVectors(left, right, scratch)) {
      return false;
    }
    runner.scratch().release(mark);
    int[] order = Ordering.descending(d);
    storeVectors(band.left, left, order, scratch, turned, turned ? v : u);
    storeVectors(band.right, right, order, scratch, turned, turned ? u : v);
    store(d, order, values);
    return true;
  }

  /** See {@link Routine#EIGH}. Returns false if an iteration reached its cap. */
  public boolean eigh(Block a, Block values, @Nullable Block vectors) {
    Reduction band = Reduction.toTridiagonal(runner, workOn(a));
    double[] d = band.diagonal;
    if (vectors == null) {
      boolean converged =
          d.length < FEWEST_VALUES_DIVIDED
              ? QrIteration.eigenvalues(d, band.offDiagonal)
              : new DivideAndConquer(runner, d, band.offDiagonal).eigenvalues();
      store(d, Ordering.ascending(d), values);
      return converged;
    }
    Block basis = identityFor(vectors);
    Block scratch = runner.scratch().matrix(a.dtype(), a.rows(), columnsAtOnce(a));
    long mark = runner.scratch().mark();
    if (!new DivideAndConquer(runner, d, band.offDiagonal).eigenvectors(basis, scratch)) {
      return false;
    }
    runner.scratch().release(mark);
    int[] order = Ordering.ascending(d);
    storeVectors(band.left, basis, order, scratch, isTurned(a), vectors);
    store(d, order, values);
    return true;
  }

  private static int columnsAtOnce(Block a) {
    return a.parts() == 2 && a.rows() > WHOLE_ORDER ? Math.ceilDiv(a.rows(), 2) : a.rows();
  }

  private void storeVectors(
      Reflectors reflectors,
      Block basis,
      int[] order,
      Block scratch,
      boolean conjugate,
      Block target) {
    int n = order.length;
    try (BackTransform transform = reflectors.open(runner)) {
      for (int first = 0; first < n; first += scratch.cols()) {
        int start = first;
        int cols = Math.min(scratch.cols(), n - first);
        runner.forRanges(
            cols,
            transform.ranges(cols),
            (from, to) -> {
              Block columns = scratch.columnRange(from, to);
              reflectors.applyPhases(runner, basis, order, start + from, columns);
              transform.apply(columns, from);
            });
        Block columns = scratch.columnRange(0, cols).conjugatedIf(conjugate);
        runner.primitives().transposingCopy(columns, target.columnRange(first, first + cols));
      }
    }
  }

  private static void store(double[] values, int[] order, Block target) {
    for (int i = 0; i < order.length; i++) {
      target.set(i, 0, values[order[i]], 0);
    }
  }
}
