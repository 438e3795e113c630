package org.tornadolinalg.internal.jvm.spectral;

import org.jspecify.annotations.Nullable;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Block;
import org.tornadolinalg.internal.spi.Decompositions;

/**
 * The SVD and the Hermitian eigendecomposition of the {@code jvm} device.
 *
 * <p>Each reduces the matrix to a real band, solves that by divide and conquer (by QR iteration if
 * no vectors are wanted), and transforms the vectors back. Errors are small beside the largest
 * value, not beside each value. The heap holds about 4n² doubles for a real SVD and 3n² for real
 * eigenvectors, and n² more for complex ones.
 */
public final class JvmDecompositions implements Decompositions {
  /** Above this order, complex vectors are transformed in two halves, to save memory. */
  private static final int WHOLE_ORDER = 128;

  private final Runner runner;

  /** Makes decompositions that run on the given threads and GEMM. */
  public JvmDecompositions(Workers workers, JvmPrimitives primitives) {
    this.runner = new Runner(workers, primitives);
  }

  @Override
  public boolean svd(Block a, Block values, @Nullable Block u, @Nullable Block v) {
    try {
      return computeSvd(a, values, u, v);
    } catch (OutOfMemoryError error) {
      throw heapExhausted("svd", a, error);
    }
  }

  @Override
  public boolean eigh(Block a, Block values, @Nullable Block vectors) {
    try {
      return computeEigh(a, values, vectors);
    } catch (OutOfMemoryError error) {
      throw heapExhausted("eigh", a, error);
    }
  }

  private boolean computeSvd(Block a, Block values, @Nullable Block u, @Nullable Block v) {
    int n = a.rows();
    Reduction band = Reduction.toBidiagonal(runner, BlockCopies.load(a));
    double[] d = band.diagonal;
    if (u == null || v == null) {
      boolean converged = new QrIteration(d, band.offDiagonal, null, null).bidiagonal(0, n, false);
      BlockCopies.store(d, Ordering.descending(d), values);
      return converged;
    }
    View left = View.identity(n);
    View right = View.identity(n);
    View scratch = scratchFor(a);
    if (!new DivideAndConquer(runner, d, band.offDiagonal, scratch).singularVectors(left, right)) {
      return false;
    }
    int[] order = Ordering.descending(d);
    storeVectors(band.left, left, order, scratch, u);
    storeVectors(band.right, right, order, scratch, v);
    BlockCopies.store(d, order, values);
    return true;
  }

  private boolean computeEigh(Block a, Block values, @Nullable Block vectors) {
    int n = a.rows();
    Reduction band = Reduction.toTridiagonal(runner, BlockCopies.load(a));
    double[] d = band.diagonal;
    if (vectors == null) {
      boolean converged = new QrIteration(d, band.offDiagonal, null, null).tridiagonal(0, n);
      BlockCopies.store(d, Ordering.ascending(d), values);
      return converged;
    }
    View basis = View.identity(n);
    View scratch = scratchFor(a);
    if (!new DivideAndConquer(runner, d, band.offDiagonal, scratch).eigenvectors(basis)) {
      return false;
    }
    int[] order = Ordering.ascending(d);
    storeVectors(band.left, basis, order, scratch, vectors);
    BlockCopies.store(d, order, values);
    return true;
  }

  private static View scratchFor(Block a) {
    int n = a.rows();
    boolean complex = a.dtype().isComplex();
    return View.zeros(n, complex && n > WHOLE_ORDER ? Math.ceilDiv(n, 2) : n, complex);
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

  private static OutOfDeviceMemoryException heapExhausted(
      String operation, Block a, OutOfMemoryError cause) {
    long megabytes = Math.ceilDiv(5L * a.rows() * a.rows() * Double.BYTES, 1 << 20);
    OutOfDeviceMemoryException failure =
        new OutOfDeviceMemoryException(
            operation
                + " of a "
                + a.rows()
                + "x"
                + a.cols()
                + " matrix needs up to about "
                + megabytes
                + " MB of Java heap, which is not free; raise the limit with -Xmx");
    failure.addSuppressed(cause);
    return failure;
  }
}
