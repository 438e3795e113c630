package org.tornadolinalg.internal.ops.product;

import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * A matrix seen as a tensor, with a mode for each factor of a Kronecker product and a last one for
 * its columns. The modes lie in memory in cyclic order, so any mode comes to an end of it by one
 * transposition, and a product that reads by columns and writes by rows turns the cycle for free.
 */
final class Modes {
  private final int[] lengths;
  private Strided data;
  private boolean ownsData;
  private int outermost;

  Modes(Product product, Operand b) {
    int columnMode = product.factors().size();
    lengths = new int[columnMode + 1];
    for (int mode = 0; mode < columnMode; mode++) {
      lengths[mode] = product.factors().get(mode).cols();
    }
    lengths[columnMode] = b.cols();
    if (b instanceof Strided x && x.isContiguous()) {
      data = x;
    } else if (b instanceof Strided x && x.transposed().isContiguous()) {
      data = x;
      outermost = columnMode;
    } else {
      data = Copies.dense(b.transposed(), b.dtype());
      ownsData = true;
      outermost = columnMode;
    }
  }

  /** Returns a view whose columns run along the mode. */
  Strided unfold(int mode) {
    int others = Math.toIntExact(span(next(mode), mode));
    if (turnsForFree(mode)) {
      return data.reshaped(lengths[mode], others);
    }
    turnTo(next(mode));
    return data.reshaped(others, lengths[mode]).transposed();
  }

  /** Takes a new array in place of the one that {@link #unfold} gave, and frees the old. */
  void replace(int mode, Strided unfolded) {
    lengths[mode] = unfolded.rows();
    boolean byRows = unfolded.isContiguous();
    boolean byColumns = !byRows && unfolded.transposed().isContiguous();
    take(unfolded);
    outermost = byColumns ? next(mode) : mode;
    if (unfolded.conjugate() || !(byRows || byColumns)) {
      take(Copies.dense(unfolded, unfolded.dtype()));
      outermost = mode;
    }
  }

  /** Returns the tensor as a vector, or as a matrix stored by rows. */
  Strided fold() {
    turnTo(0);
    int columnMode = lengths.length - 1;
    Strided matrix = data.reshaped(Math.toIntExact(span(0, columnMode)), lengths[columnMode]);
    return matrix.cols() == 1 ? matrix.flat() : matrix;
  }

  private boolean turnsForFree(int mode) {
    return span(outermost, mode) <= 1 || span(mode, outermost) <= 1;
  }

  private void turnTo(int mode) {
    if (!turnsForFree(mode)) {
      Strided halves = data.reshaped((int) span(outermost, mode), (int) span(mode, outermost));
      take(Copies.dense(halves.transposed(), data.dtype()));
    }
    outermost = mode;
  }

  private void take(Strided replacement) {
    if (!replacement.storage().equals(data.storage())) {
      if (ownsData) {
        data.storage().free();
      }
      ownsData = true;
    }
    data = replacement;
  }

  /** Returns the product of the lengths from one mode round to below another. */
  private long span(int from, int to) {
    long span = 1;
    for (int mode = from; mode != to; mode = next(mode)) {
      span *= lengths[mode];
    }
    return span;
  }

  private int next(int mode) {
    return (mode + 1) % lengths.length;
  }
}
