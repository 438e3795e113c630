package org.tornadolinalg.tornadovm.internal.nvidia;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.TunedRoutine;

/**
 * The routines that NVIDIA's libraries have, as far as those are installed. None is checked here.
 */
public final class NvidiaRoutines {
  public static final List<Routine> ALL =
      List.of(
          Routine.GEMM,
          Routine.SOLVE_TRIANGULAR,
          Routine.CHOLESKY,
          Routine.LU,
          Routine.QR,
          Routine.EIGH,
          Routine.SVD);

  /** The portable kernels factor so many columns in a few launches, and cancel equal rows. */
  private static final int MOST_LEFT_TO_KERNELS = 64;

  private final CudaStream stream;
  private final Optional<NativeLibrary> driver = NativeLibrary.find("libcuda.so.1", "nvcuda.dll");
  private final Optional<Toolkit> cublas = driver.flatMap(_ -> Toolkit.cublas());
  private final Optional<Toolkit> cusolver = cublas.flatMap(_ -> Toolkit.cusolver());

  public NvidiaRoutines(CudaStream stream) {
    this.stream = stream;
  }

  /** Returns why {@link #find} has nothing for one of {@link #ALL}, with the remedy. */
  public String absence() {
    return (cublas.isEmpty() ? "cuBLAS" : "cuSOLVER")
        + " was not found; put the libraries of the CUDA toolkit, 12 or 13, on the library path, or set CUDA_PATH";
  }

  /** Returns one of {@link #ALL} in a floating type, whose {@code toString} names its library. */
  public Optional<TunedRoutine> find(Routine routine, DType dtype) {
    if (cublas.isEmpty()) {
      return Optional.empty();
    }
    Blas blas = new Blas(cublas.get(), dtype);
    Optional<Solver> solver = cusolver.map(library -> new Solver(library, blas, dtype));
    return switch (routine) {
      case GEMM -> Optional.of(new Offer(routine, dtype, blas.cublas(), "gemm", blas::gemm));
      case SOLVE_TRIANGULAR ->
          Optional.of(new Offer(routine, dtype, blas.cublas(), "trsm", blas::solve));
      default -> solver.map(found -> factorisation(routine, found));
    };
  }

  private TunedRoutine factorisation(Routine routine, Solver solver) {
    DType dtype = solver.dtype();
    Toolkit library = solver.cusolver();
    return switch (routine) {
      case CHOLESKY -> new Offer(routine, dtype, library, "potrf", solver::cholesky);
      case LU -> new Offer(routine, dtype, library, "getrf", solver::lu);
      case QR -> new Offer(routine, dtype, library, "geqrf", solver::qr);
      case SVD -> new Offer(routine, dtype, library, "gesvd", solver::svd);
      default ->
          new Offer(routine, dtype, library, dtype.isComplex() ? "heevd" : "syevd", solver::eigh);
    };
  }

  private final class Offer implements TunedRoutine {
    private final Routine routine;
    private final DType dtype;
    private final Toolkit library;
    private final String function;
    private final Function<RoutineCall, Optional<Work>> planner;

    Offer(
        Routine routine,
        DType dtype,
        Toolkit library,
        String stem,
        Function<RoutineCall, Optional<Work>> planner) {
      this.routine = routine;
      this.dtype = dtype;
      this.library = library;
      this.planner = planner;
      function = library.function(dtype, stem);
    }

    @Override
    public boolean accepts(RoutineCall call) {
      int size =
          routine == Routine.SOLVE_TRIANGULAR ? call.rows(0) : Math.min(call.rows(0), call.cols(0));
      try {
        return (routine == Routine.GEMM || size > MOST_LEFT_TO_KERNELS) && plan(call).isPresent();
      } catch (KernelException _) {
        // The library could not start, or counts the workspace in an int that it would overflow.
        return false;
      }
    }

    @Override
    public long scratchBytes(RoutineCall call) {
      return plan(call).orElseThrow().scratchBytes();
    }

    private Optional<Work> plan(RoutineCall call) {
      List<Work> found = new ArrayList<>();
      inContext(() -> planner.apply(call).ifPresent(found::add));
      return found.stream().findAny();
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      RoutineCall call = new RoutineCall(arguments);
      inContext(
          () -> {
            try (Arena arena = Arena.ofConfined()) {
              Work work = planner.apply(call).orElseThrow();
              Places places = new Places(stream, buffers, call, dtype, arena);
              stream.enqueue(handle -> issue(work, places, handle));
              if (work.iterates() && readStatus(places, arena) != 0) {
                throw new NotConvergedException(
                    "%s of a %d×%2$d matrix did not converge".formatted(function, call.rows(0)));
              }
            }
          });
    }

    private void issue(Work work, Places places, long handle) {
      cublas.orElseThrow().useStream(handle);
      library.useStream(handle);
      work.calls().accept(places);
    }

    private int readStatus(Places places, Arena arena) {
      MemorySegment status = arena.allocate(JAVA_INT);
      stream.drain();
      driver.orElseThrow().call("cuMemcpyDtoH_v2", status, places.status(), status.byteSize());
      return status.get(JAVA_INT, 0);
    }

    private void inContext(Runnable body) {
      stream.withContext(
          function,
          context -> {
            driver.orElseThrow().call("cuCtxSetCurrent", context);
            body.run();
          });
    }

    @Override
    public String launchName(Routine launched) {
      return function;
    }

    @Override
    public String source() {
      return function + " is a routine of " + library + "\n";
    }

    @Override
    public String toString() {
      return library.toString();
    }
  }
}
