package org.tornadolinalg.internal.jvm;

import java.nio.IntBuffer;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.Sizes;

/** The routines of the jvm device that square systems are solved with. */
record SolverRoutines(JvmPrimitives primitives) {
  /** Past this, the copy of a panel on the heap would no longer be small. */
  private static final int MOST_PANEL_ROWS = 1 << 14;

  /** In numbers. Past this, products with packed operands are faster. */
  private static final int LONGEST_CACHED_ROW = 128;

  /** In numbers. Past this, the half that is copied to the heap would no longer be small. */
  private static final int LARGEST_CHOLESKY = 2048;

  /** Past this, a triangle is read faster by all workers, through products with the vector. */
  private static final int MOST_ROWS_FOR_A_VECTOR = 512;

  static boolean accepts(Routine routine, DType dtype, RoutineCall call) {
    boolean cached = call.rows(0) <= LONGEST_CACHED_ROW / Sizes.parts(dtype);
    return switch (routine) {
      case SOLVE_TRIANGULAR ->
          cached
              || (call.cols(0) == 1
                  && call.rows(0) <= MOST_ROWS_FOR_A_VECTOR
                  && (call.rowStride(1) == 1 || call.colStride(1) == 1));
      case IS_HERMITIAN -> call.rowStride(1) == 1 || call.colStride(1) == 1;
      case MEASURE_ROWS -> call.colStride(2) == 1;
      case SURVEY -> call.colStride(2) == 1 && !call.isConjugated(2);
      case LU_PANEL -> call.rows(0) <= MOST_PANEL_ROWS && call.colStride(0) == 1;
      default -> call.rows(0) <= LARGEST_CHOLESKY / Sizes.parts(dtype) && call.rowStride(0) == 1;
    };
  }

  void run(Routine routine, Operands x, RoutineCall call) {
    switch (routine) {
      case SOLVE_TRIANGULAR ->
          primitives.solveTriangular(
              x.block(1), call.integer(0) != 0, call.integer(1) != 0, x.block(0));
      case MEASURE_ROWS ->
          primitives.measureRows(x.block(2), call.integer(0) != 0, x.block(0), x.reals(1));
      case SURVEY ->
          primitives.survey(x.block(2), x.reals(3), call.integer(0) != 0, x.reals(0), x.block(1));
      case IS_HERMITIAN -> x.integers(0).put(0, primitives.isHermitian(x.block(1)) ? 1 : 0);
      case LU_PANEL -> factorPanel(x, (int) call.integer(0));
      default ->
          x.integers(1)
              .put(0, primitives.factorCholesky(x.block(call.operands() > 2 ? 2 : 0), x.block(0)));
    }
  }

  private void factorPanel(Operands x, int first) {
    Block panel = x.block(0);
    int[] pivots = new int[panel.cols()];
    primitives.factorLu(panel, pivots);
    IntBuffer swaps = x.integers(1);
    IntBuffer order = x.integers(2);
    for (int i = 0; first == 0 && i < panel.rows(); i++) {
      order.put(i, i);
    }
    for (int j = 0; j < pivots.length; j++) {
      int chosen = first + pivots[j];
      int held = order.get(chosen);
      swaps.put(first + j, chosen);
      order.put(chosen, order.get(first + j)).put(first + j, held);
    }
  }
}
