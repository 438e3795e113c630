package org.tornadolinalg.internal.jvm;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.tornadolinalg.DType;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.internal.jvm.order.JvmSort;
import org.tornadolinalg.internal.jvm.schur.JvmSchur;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.spectral.JvmDecompositions;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.TunedRoutine;

/** The routines that the jvm device offers, and how their launches reach the code behind them. */
final class JvmRoutines {
  /** Past this, the copy of one column on the heap would no longer be small. */
  private static final int MOST_COLUMN_ROWS = 1 << 20;

  /** With fewer sums side by side, a kernel is faster. */
  private static final int FEWEST_COLUMN_SUMS = 32;

  private static final Buffer[] NO_BUFFERS = {};

  private final Workers workers;
  private final JvmPrimitives primitives;
  private final BatchRoutines batches;
  private final SolverRoutines solvers;
  private final Map<DType, Map<Routine, TunedRoutine>> offers = new EnumMap<>(DType.class);

  JvmRoutines(Workers workers) {
    this.workers = workers;
    primitives = new JvmPrimitives(workers);
    solvers = new SolverRoutines(primitives);
    batches = new BatchRoutines(workers);
    for (DType dtype : DType.values()) {
      Map<Routine, TunedRoutine> ofType = new EnumMap<>(Routine.class);
      for (Routine routine : Routine.values()) {
        if (offers(routine, dtype)) {
          ofType.put(routine, new Offer(routine, dtype));
        }
      }
      offers.put(dtype, ofType);
    }
  }

  private static boolean offers(Routine routine, DType dtype) {
    return switch (routine) {
      case SORT, ARGSORT -> dtype != DType.BOOL && !dtype.isComplex();
      case MAX, MIN, BATCH_PRODUCT, BATCH_SOLVE, BATCH_EIGH ->
          dtype.isFloating() && !dtype.isComplex();
      // The blocked algorithms make these of smaller routines.
      case LU, QR -> false;
      default -> dtype.isFloating();
    };
  }

  Optional<TunedRoutine> find(Routine routine, DType dtype) {
    return Optional.ofNullable(offers.getOrDefault(dtype, Map.of()).get(routine));
  }

  void prepare(DType dtype) {
    primitives.warmUp(dtype);
  }

  private final class Offer implements TunedRoutine {
    private final Routine routine;
    private final DType dtype;

    Offer(Routine routine, DType dtype) {
      this.routine = routine;
      this.dtype = dtype;
    }

    @Override
    public boolean accepts(RoutineCall call) {
      return switch (routine) {
        case SOLVE_TRIANGULAR, IS_HERMITIAN, MEASURE_ROWS, SURVEY, LU_PANEL, CHOLESKY ->
            SolverRoutines.accepts(routine, dtype, call);
        case QR_PANEL -> call.rowStride(0) == 1 && call.rows(0) <= MOST_COLUMN_ROWS;
        case SUM ->
            call.colStride(1) == 1
                || (call.rowStride(1) == 1 && call.rows(1) >= FEWEST_COLUMN_SUMS);
        case DOT -> call.colStride(1) == 1 && call.colStride(2) == 1;
        case SUM_OF_SQUARES, NORM, MAX, MIN, MAGNITUDE -> call.colStride(1) == 1;
        case SORT, ARGSORT -> call.rows(1) <= JvmSort.LONGEST;
        case BATCH_PRODUCT, BATCH_SOLVE, BATCH_EIGH -> BatchRoutines.areSmall(call);
        default -> true;
      };
    }

    @Override
    public long scratchBytes(RoutineCall call) {
      if (routine == Routine.SORT || routine == Routine.ARGSORT) {
        return JvmSort.scratchBytes(call.rows(1), routine == Routine.ARGSORT);
      }
      if (routine == Routine.SCHUR) {
        return JvmSchur.scratchBytes(dtype, call.rows(0));
      }
      if (routine != Routine.SVD && routine != Routine.EIGH) {
        return 0;
      }
      Operands shapes = new Operands(NO_BUFFERS, call, dtype);
      return JvmDecompositions.scratchBytes(
          shapes.block(0), shapes.blockIfGiven(2), shapes.blockIfGiven(3));
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      RoutineCall call = new RoutineCall(arguments);
      if (batches.take(routine, dtype, buffers, call)) {
        return;
      }
      Operands x = new Operands(buffers, call, dtype);
      switch (routine) {
        case GEMM ->
            primitives.gemm(
                call.real(0),
                x.block(1),
                x.block(2),
                call.real(1),
                x.block(0),
                call.integer(2) != 0);
        case SOLVE_TRIANGULAR, IS_HERMITIAN, MEASURE_ROWS, SURVEY, LU_PANEL, CHOLESKY ->
            solvers.run(routine, x, call);
        case QR_PANEL -> primitives.factorQr(x.block(0), x.block(1), x.block(2));
        case QR_BANDS -> primitives.factorBands(x.block(0), x.block(1), x.block(2));
        case TRANSPOSING_COPY -> primitives.transposingCopy(x.block(1), x.block(0));
        case SUM, DOT, MAX, MIN ->
            primitives.reduce(routine, x.block(1), x.block(call.operands() - 1), x.block(0));
        case SUM_OF_SQUARES, NORM, MAGNITUDE ->
            primitives.reduce(routine, x.block(1), x.block(1), x.reals(0));
        case RUNNING_SUM -> primitives.runningSums(x.block(1), x.block(0));
        case SORT -> JvmSort.sort(workers, x.memory(2), x.block(1), x.block(0), false);
        case ARGSORT -> JvmSort.sort(workers, x.memory(2), x.block(1), x.block(0, DType.I64), true);
        case SVD, EIGH -> decompose(x, call);
        case SCHUR ->
            new JvmSchur(
                    workers, primitives, x.memory(call.operands()), x.block(0), x.blockIfGiven(1))
                .run();
        default -> throw new IllegalStateException(routine + " is not offered");
      }
    }

    @Override
    public void launchInterruptibly(Buffer[] buffers, long[] arguments, int[] extents) {
      try (var _ = workers.heedInterrupts()) {
        launch(buffers, arguments, extents);
      }
    }

    private void decompose(Operands x, RoutineCall call) {
      JvmDecompositions decompositions =
          new JvmDecompositions(workers, primitives, x.memory(call.operands()));
      Block values = x.reals(1);
      boolean converged =
          routine == Routine.SVD
              ? decompositions.svd(x.block(0), values, x.blockIfGiven(2), x.blockIfGiven(3))
              : decompositions.eigh(x.block(0), values, x.blockIfGiven(2));
      if (!converged) {
        throw new NotConvergedException(
            "the iteration on a %d×%1$d matrix did not converge".formatted(call.rows(0)));
      }
    }

    @Override
    public String source() {
      return routine.launchName() + " is a routine of this device, in Java\n";
    }
  }
}
