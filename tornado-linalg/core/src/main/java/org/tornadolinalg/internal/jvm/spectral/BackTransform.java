package org.tornadolinalg.internal.jvm.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;

/**
 * Multiplies by the reflectors of a reduction, in blocks {@code I − V·T·Vᴴ}, where T is the inverse
 * of the unit upper triangle of {@code Vᴴ·V}. Each worker keeps to its own columns throughout.
 *
 * <p>V is used where it lies. While this is open, what is stored above it has made way for zeros.
 */
final class BackTransform implements AutoCloseable {
  /** With fewer columns, a worker would spend its time packing V. */
  private static final int FEWEST_COLUMNS = 24;

  private final Runner runner;
  private final Block vectors;
  private final int block;
  private final long mark;
  private final Block displaced;
  private final Block grams;
  private final Block weights;

  /** Takes the reflectors' vectors, of which number j is in column j from row j drunner. */
  BackTransform(Runner runner, Block vectors, int order) {
    this.runner = runner;
    this.vectors = vectors;
    block = blockFor(order);
    mark = runner.scratch().mark();
    displaced = runner.scratch().matrix(vectors.dtype(), block, order);
    grams = runner.scratch().matrix(vectors.dtype(), block, order);
    weights = runner.scratch().matrix(vectors.dtype(), block, order);
    runner.forEach(blocks(), this::prepare);
  }

  static long scratchBytes(DType dtype, int order) {
    return 3 * Scratch.bytes(dtype, blockFor(order), order);
  }

  private static int blockFor(int order) {
    return order >= 1000 ? 96 : 24 * Math.clamp(order / 192, 1, 2);
  }

  private int blocks() {
    return Math.ceilDiv(vectors.cols(), block);
  }

  private Block columnsOfV(int index) {
    int first = index * block;
    return vectors.part(
        first, first, vectors.rows() - first, Math.min(block, vectors.cols() - first));
  }

  private Block square(Block squares, int index) {
    int size = columnsOfV(index).cols();
    return squares.part(0, index * block, size, size);
  }

  private void prepare(int index) {
    Block v = columnsOfV(index);
    runner.primitives().transposingCopy(v.rowRange(0, v.cols()), square(displaced, index));
    for (int j = 1; j < v.cols(); j++) {
      for (int i = 0; i < j; i++) {
        v.set(i, j, 0, 0);
      }
    }
    Block gram = square(grams, index).clearColumns();
    runner
        .primitives()
        .gemm(1, v.transposed(), v.adjoint().transposed(), 0, gram.transposed(), true);
  }

  /** Returns into how many ranges so many columns are best cut. */
  int ranges(int cols) {
    return Math.clamp(cols / FEWEST_COLUMNS, 1, runner.workers().count());
  }

  /** Multiplies some columns, which are those from {@code first} on of all that are in work. */
  void apply(Block columns, int first) {
    for (int index = blocks() - 1; index >= 0; index--) {
      Runner.checkInterrupt();
      Block v = columnsOfV(index);
      Block rows = columns.rowRange(columns.rows() - v.rows(), columns.rows());
      Block w = weights.part(0, first, v.cols(), columns.cols());
      runner.primitives().gemm(1, v.adjoint(), rows, 0, w, false);
      runner.primitives().solveTriangular(square(grams, index), true, true, w);
      runner.primitives().gemm(-1, v, w, 1, rows, false);
    }
  }

  @Override
  public void close() {
    for (int index = 0; index < blocks(); index++) {
      Block v = columnsOfV(index);
      runner.primitives().transposingCopy(square(displaced, index), v.rowRange(0, v.cols()));
    }
    runner.scratch().release(mark);
  }
}
