package org.tornadolinalg.internal.jvm.spectral;

/**
 * The square matrix {@code A − L·Rᴴ}. A reduction adds rank-one terms to L and R, and they reach A
 * a panel at a time, as one GEMM.
 */
final class DeferredMatrix {
  private static final int PANEL_TERMS = 32;

  /** Up to this order, deferring saves nothing. */
  private static final int UNBLOCKED_ORDER = 20;

  private final Runner runner;
  private final View stored;
  private final View left;
  private final View right;
  private final View weights;
  private final int order;
  private int terms;

  DeferredMatrix(Runner runner, View stored) {
    this.runner = runner;
    this.stored = stored;
    this.order = stored.rows();
    int capacity = capacity(order);
    this.left = runner.scratch.zeros(order, capacity, stored.complex());
    this.right = runner.scratch.zeros(order, capacity, stored.complex());
    this.weights = runner.scratch.zeros(capacity, 1, stored.complex());
  }

  static long scratchBytes(int order, boolean complex) {
    int capacity = capacity(order);
    return 2 * Scratch.bytes(order, capacity, complex) + Scratch.bytes(capacity, 1, complex);
  }

  private static int capacity(int order) {
    return order <= UNBLOCKED_ORDER ? 2 : PANEL_TERMS;
  }

  /** Returns the left factor of a term still to be subtracted, from {@code firstRow} down. */
  View nextLeft(int ahead, int firstRow) {
    return left.column(firstRow, terms + ahead);
  }

  /** Returns the right factor of a term still to be subtracted, from {@code firstRow} down. */
  View nextRight(int ahead, int firstRow) {
    return right.column(firstRow, terms + ahead);
  }

  /** Subtracts the term whose factors have been written. */
  void subtractNext() {
    terms++;
  }

  /** Sets {@code target} to the end of a column. */
  void readColumn(int col, View target) {
    read(stored, left, right, col, target);
  }

  /** Sets the column {@code target} to the adjoint of the end of a row. */
  void readRow(int row, View target) {
    read(stored.adjoint(), right, left, row, target);
  }

  /** Sets y to the bottom right corner that fits x and y, times x. */
  void multiply(View x, View y) {
    product(stored, left, right, x, y);
  }

  /** Sets y to the adjoint of the bottom right corner that fits x and y, times x. */
  void multiplyAdjoint(View x, View y) {
    product(stored.adjoint(), right, left, x, y);
  }

  /** If the panel is full, applies its terms to the rows and columns from {@code first} on. */
  void flushIfFull(int first) {
    if (terms == left.cols()) {
      Runner.checkInterrupt();
      int size = order - first;
      runner.subtractProduct(
          lastRows(left, size),
          lastRows(right, size).adjoint(),
          stored.block(first, first, size, size));
      terms = 0;
    }
  }

  private void read(View a, View l, View r, int col, View target) {
    target.copyFrom(a.column(order - target.rows(), col));
    if (terms > 0) {
      runner.subtractProduct(
          lastRows(l, target.rows()), r.block(col, 0, 1, terms).adjoint(), target);
    }
  }

  private void product(View a, View l, View r, View x, View y) {
    runner.multiply(a.block(order - y.rows(), order - x.rows(), y.rows(), x.rows()), x, y);
    if (terms > 0) {
      View used = weights.block(0, 0, terms, 1);
      runner.multiply(lastRows(r, x.rows()).adjoint(), x, used);
      runner.subtractProduct(lastRows(l, y.rows()), used, y);
    }
  }

  private View lastRows(View factor, int count) {
    return factor.block(order - count, 0, count, terms);
  }
}
