package org.tornadolinalg.internal.ops.reduce;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/** Hands a reduction to a routine of the device, where one does just what the reducer does. */
final class ByRoutine {
  /** Shorter lines are left to the kernel, which starts each sooner and compensates every term. */
  private static final int SHORTEST_LINE = 128;

  private ByRoutine() {}

  /** Returns whether a routine has written the results. */
  static boolean reduce(
      ReducerChoice reducer, List<? extends Operand> inputs, Along along, Strided out) {
    if (!(inputs.getFirst() instanceof Strided x && inputs.getLast() instanceof Strided y)
        || !x.isGeneral()
        || !y.isGeneral()
        || x.isEmpty()
        || x.dtype() != y.dtype()
        || x.dtype().realType() != out.dtype().realType()
        || out.cols() != 1
        || (along != Along.WHOLE && along.terms(x) < SHORTEST_LINE)) {
      return false;
    }
    Routine routine = routineFor(reducer, x.dtype());
    if (routine == null) {
      return false;
    }
    boolean turned = along == Along.DOWN || (along == Along.WHOLE && !x.isContiguous());
    Strided rowsOfX = turned ? x.transposed() : x;
    Strided rowsOfY = turned ? y.transposed() : y;
    if (along == Along.WHOLE) {
      if (!rowsOfX.isContiguous() || !rowsOfY.isContiguous()) {
        return false;
      }
      rowsOfX = rowsOfX.flat().transposed();
      rowsOfY = rowsOfY.flat().transposed();
    }
    return (routine == Routine.DOT
            ? RoutineLaunch.of(routine, out, rowsOfX, rowsOfY)
            : RoutineLaunch.of(routine, out, rowsOfX))
        .tryRun();
  }

  /** Returns whether a routine has written the running totals of a single row. */
  static boolean scan(ReducerChoice reducer, Operand lines, Strided out) {
    return lines instanceof Strided x
        && x.rows() == 1
        && x.isContiguous()
        && out.isContiguous()
        && !x.conjugate()
        && x.dtype() == out.dtype()
        && routineFor(reducer, x.dtype()) == Routine.SUM
        && RoutineLaunch.of(Routine.RUNNING_SUM, out, x).tryRun();
  }

  private static @Nullable Routine routineFor(ReducerChoice reducer, DType entries) {
    if (reducer instanceof FloatingSum sum && !sum.mean()) {
      boolean keepsType = sum.type() == entries;
      return switch (sum.term()) {
        case VALUE -> keepsType ? Routine.SUM : null;
        case DOT -> keepsType ? Routine.DOT : null;
        case SQUARE -> Routine.SUM_OF_SQUARES;
        default -> null;
      };
    }
    if (reducer instanceof Extremum extremum) {
      return switch (extremum.term()) {
        case VALUE -> extremum.largest() ? Routine.MAX : Routine.MIN;
        case MAGNITUDE -> Routine.MAGNITUDE;
        case MODULUS -> entries.isComplex() ? null : Routine.MAGNITUDE;
        default -> null;
      };
    }
    return reducer instanceof Euclidean ? Routine.NORM : null;
  }
}
