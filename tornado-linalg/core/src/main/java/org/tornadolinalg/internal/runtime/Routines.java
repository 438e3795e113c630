package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.internal.spi.Block;
import org.tornadolinalg.internal.spi.Decompositions;
import org.tornadolinalg.internal.spi.HostRoutines;
import org.tornadolinalg.internal.spi.Primitives;

/**
 * A device's {@link Primitives} and {@link Decompositions}, on operands, each call traced as a
 * launch. The rules of those interfaces hold, and structure is ignored.
 */
public final class Routines {
  private final Engine engine;
  private final HostRoutines host;

  Routines(Engine engine, HostRoutines host) {
    this.engine = engine;
    this.host = host;
  }

  public void gemm(double alpha, Strided a, Strided b, double beta, Strided c, boolean lowerOnly) {
    Block left = block(a);
    Block right = block(b);
    Block result = block(c);
    run("gemm", c, () -> host.primitives().gemm(alpha, left, right, beta, result, lowerOnly));
  }

  public void solveLower(Strided l, boolean unitDiagonal, Strided b) {
    Block triangle = block(l);
    Block sides = block(b);
    run("solve_lower", b, () -> host.primitives().solveLower(triangle, unitDiagonal, sides));
  }

  /**
   * Factors a real panel whose corner is entry (first, first) of a matrix.
   *
   * @param swaps gets, for each column, the row of the matrix that its pivot came from
   * @param order the rows of the matrix, swapped alike; the first panel sets it up
   */
  public void factorLu(Strided panel, int first, Strided swaps, Strided order) {
    Block entries = block(panel);
    IntBuffer swapped = integers(swaps);
    IntBuffer rows = integers(order);
    run(
        "lu_panel",
        panel,
        () -> {
          int[] pivots = new int[panel.cols()];
          host.primitives().factorLu(entries, pivots);
          for (int i = 0; first == 0 && i < panel.rows(); i++) {
            rows.put(i, i);
          }
          for (int j = 0; j < pivots.length; j++) {
            int chosen = first + pivots[j];
            int held = rows.get(chosen);
            swapped.put(first + j, chosen);
            rows.put(chosen, rows.get(first + j)).put(first + j, held);
          }
        });
  }

  public void transposingCopy(Strided source, Strided target) {
    Block from = block(source);
    Block to = block(target);
    run("transposing_copy", target, () -> host.primitives().transposingCopy(from, to));
  }

  public void sum(Strided row, Strided target) {
    Block from = block(row);
    Block to = block(target);
    run("sum", row, () -> host.primitives().sum(from, to));
  }

  public void svd(Strided a, Strided values, @Nullable Strided u, @Nullable Strided v) {
    Block matrix = block(a);
    Block result = block(values);
    Block left = u == null ? null : block(u);
    Block right = v == null ? null : block(v);
    run(
        "svd",
        a,
        () -> converged(host.decompositions().svd(matrix, result, left, right), "svd", a));
  }

  public void eigh(Strided a, Strided values, @Nullable Strided vectors) {
    Block matrix = block(a);
    Block result = block(values);
    Block basis = vectors == null ? null : block(vectors);
    run("eigh", a, () -> converged(host.decompositions().eigh(matrix, result, basis), "eigh", a));
  }

  public void expectProducts(DType dtype, long multiplyAdds) {
    host.expectProducts(dtype, multiplyAdds);
  }

  public void warmUp(DType dtype) {
    host.warmUp(dtype);
  }

  private static void converged(boolean converged, String operation, Strided a) {
    if (!converged) {
      throw new NotConvergedException(
          operation + " of a " + a.shape() + " matrix did not converge");
    }
  }

  private void run(String name, Strided measured, Runnable routine) {
    engine.dispatch(new Step.OfRoutine(name, measured, routine));
  }

  private IntBuffer integers(Strided wholeVector) {
    MemorySegment memory = host.memory(wholeVector.storage().buffer());
    return memory.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  }

  private Block block(Strided x) {
    return new Block(
        host.memory(x.storage().buffer()),
        x.dtype(),
        x.offset(),
        x.rows(),
        x.cols(),
        x.rowStride(),
        x.colStride(),
        x.conjugate());
  }
}
