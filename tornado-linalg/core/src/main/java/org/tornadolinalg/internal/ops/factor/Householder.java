package org.tornadolinalg.internal.ops.factor;

import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * A blocked QR factorisation. Each panel of reflectors is kept as {@code I - V·T·Vᴴ}, so that
 * applying it is three matrix products.
 *
 * @param work holds each V, its ones and zeros written out, and above them the rest of R
 * @param triangles holds each T, side by side
 * @param corners holds the blocks on R's diagonal, side by side, whose place V has taken
 */
public record Householder(Strided work, Strided triangles, Strided corners) {
  private static final int WIDTH = HouseholderPanel.WIDTH;

  private static final Kernel ASSEMBLE_R =
      Kernel.perElement(
          "qr_assemble_r",
          2,
          k -> {
            Mat r = k.operand();
            Mat work = k.operand();
            Mat corners = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val inCorner = i.and(-WIDTH).equalTo(j.and(-WIDTH)).and(j.lessThan(corners.cols()));
            Val stored =
                k.guarded(
                    inCorner.and(i.atMost(j)),
                    () -> corners.load(i.and(WIDTH - 1), j),
                    work.load(i, j));
            r.store(i, j, j.lessThan(i).select(stored.number(0), stored));
          });

  /**
   * Factors, in place, a general matrix that is stored by columns and whose entries are near 1 at
   * most.
   */
  public static Householder factor(Strided work) {
    Engine engine = work.engine();
    int count = Math.min(work.rows(), work.cols());
    int width = Math.min(WIDTH, count);
    if (engine.routines().isPresent()) {
      engine.routines().get().expectProducts(work.dtype(), work.size() * count);
    }
    Householder qr =
        new Householder(
            work,
            engine.matrixByColumns(work.dtype(), width, count),
            engine.matrixByColumns(work.dtype(), width, count));
    for (int first = 0; first < count; first += WIDTH) {
      engine.checkInterrupt("a QR factorisation");
      Strided v = qr.reflectors(first);
      HouseholderPanel.factor(v, qr.triangle(first), qr.corners.part(0, first, v.cols(), v.cols()));
      qr.reflect(first, true, work.columnRange(first + v.cols(), work.cols()));
    }
    return qr;
  }

  /** Returns R as a new general matrix of min(rows, cols) rows, with zeros below its diagonal. */
  public Strided r() {
    Strided r = work.engine().matrix(work.dtype(), count(), work.cols());
    Launch.of(ASSEMBLE_R, r, work, corners).over(r.rows(), r.cols());
    return r;
  }

  /** Overwrites C, which has as many rows as the matrix had, with {@code Q·C}. */
  public void applyQ(Strided c) {
    for (int first = lastPanel(); first >= 0; first -= WIDTH) {
      reflect(first, false, c);
    }
  }

  /** Overwrites C with {@code Qᴴ·C}. */
  public void applyQAdjoint(Strided c) {
    for (int first = 0; first < count(); first += WIDTH) {
      reflect(first, true, c);
    }
  }

  /** Returns the first min(rows, cols) columns of Q as a new matrix. */
  public Strided thinQ() {
    return thinQInto(work.engine().matrix(work.dtype(), work.rows(), count()));
  }

  /** Writes {@link #thinQ} into a general matrix, and returns that. */
  public Strided thinQInto(Strided q) {
    Fills.identity(q);
    for (int first = lastPanel(); first >= 0; first -= WIDTH) {
      // The columns before a panel are still zero in the rows that it changes.
      reflect(first, false, q.columnRange(first, count()));
    }
    return q;
  }

  private void reflect(int first, boolean adjoint, Strided whole) {
    Engine engine = work.engine();
    Strided c = whole.rowRange(first, whole.rows());
    if (c.isEmpty()) {
      return;
    }
    engine.checkInterrupt("a QR factorisation");
    Strided v = reflectors(first);
    Strided t = triangle(first);
    try (Frame _ = engine.frame()) {
      Strided projected = engine.matrix(c.dtype(), v.cols(), c.cols());
      Strided weighted = engine.matrix(c.dtype(), v.cols(), c.cols());
      Gemm.update(1, v.adjoint(), c, 0, projected);
      Gemm.update(1, adjoint ? t.adjoint() : t, projected, 0, weighted);
      Gemm.update(-1, v, weighted, 1, c);
    }
  }

  private Strided reflectors(int first) {
    return work.part(first, first, work.rows() - first, Math.min(WIDTH, count() - first));
  }

  private Strided triangle(int first) {
    int width = Math.min(WIDTH, count() - first);
    return triangles.part(0, first, width, width);
  }

  private int count() {
    return corners.cols();
  }

  private int lastPanel() {
    return Math.floorDiv(count() - 1, WIDTH) * WIDTH;
  }
}
