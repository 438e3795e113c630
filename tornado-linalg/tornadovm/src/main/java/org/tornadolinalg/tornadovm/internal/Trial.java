package org.tornadolinalg.tornadovm.internal;

import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.svdvals;
import static org.tornadolinalg.Linalg.tryCholesky;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.Range;
import org.tornadolinalg.Trace;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.TunedRoutine;

/** Runs well-conditioned problems with one routine, then with the portable kernels alone. */
record Trial(SharedDevice hardware, Routine routine, DType dtype) {
  /** Large enough for every routine to take. */
  private static final int SIZE = 67;

  /** In roundings. A product of floats in a GPU's short format is some thousands off. */
  private static final int TOLERANCE = 4 * SIZE;

  /** Returns what is wrong with a routine, if anything, with the remedy. */
  Optional<String> faultOf(TunedRoutine candidate) {
    List<Complex[]> expected = new ArrayList<>();
    List<Complex[]> actual = new ArrayList<>();
    run(Optional.empty(), expected);
    try {
      Trace trace = run(Optional.of(candidate), actual);
      String name = candidate.launchName(routine);
      if (trace.launches().stream().noneMatch(launch -> launch.kernel().equals(name))) {
        return fault("did not start");
      }
    } catch (OutOfDeviceMemoryException | OperationInterruptedException e) {
      throw e;
    } catch (LinalgException e) {
      return fault("failed (" + e.getMessage() + ")");
    }
    for (int n = 0; n < expected.size(); n++) {
      if (!agree(actual.get(n), expected.get(n))) {
        return fault("does not agree with the portable kernels");
      }
    }
    return Optional.empty();
  }

  private static Optional<String> fault(String what) {
    return Optional.of(what + "; install the CUDA toolkit that matches the driver");
  }

  private Trace run(Optional<TunedRoutine> candidate, List<Complex[]> answers) {
    TornadoBackend backend =
        new TornadoBackend(
            hardware, (asked, type) -> candidate.filter(_ -> asked == routine && type == dtype));
    try (Device device = TornadoProvider.deviceOver(backend)) {
      return device.trace(() -> answers(device).forEach(x -> answers.add(x.toFlatComplexArray())));
    }
  }

  /** Only what is unique is returned. */
  private List<DeviceArray> answers(Device device) {
    Dense a = device.randomMatrix(dtype, SIZE, SIZE, 1).times(1.0 / SIZE);
    copy(device.linspace(dtype, 0.75, 1.25, SIZE), a.diagonal());
    Dense b = device.randomMatrix(dtype, SIZE, 3, 2);
    return switch (routine) {
      case GEMM ->
          List.of(matmul(a, b), matmul(a.adjoint(), b), matmul(b.transpose(), a.adjoint()));
      case SOLVE_TRIANGULAR -> List.of(solve(a.upper(), b), solve(a.unitLower().adjoint(), b));
      case CHOLESKY ->
          List.of(
              cholesky(a.hermitian()).lower(),
              device.scalar(
                  dtype, tryCholesky(a.times(-1).hermitian()).isPositiveDefinite() ? 0 : 1));
      case LU -> {
        Dense swapped = a.slice(Range.of(SIZE - 1, -1, -1), Range.all());
        yield List.of(solve(swapped, b), det(swapped));
      }
      case QR -> List.of(qr(a).solve(b));
      case EIGH -> List.of(eigvalsh(a.hermitian()), eigh(a.hermitian()).solve(b));
      default -> List.of(svdvals(a), svd(a).solve(b));
    };
  }

  private boolean agree(Complex[] actual, Complex[] expected) {
    double largest = Arrays.stream(expected).mapToDouble(Complex::abs).max().orElse(0);
    for (int n = 0; n < expected.length; n++) {
      if (!(actual[n].minus(expected[n]).abs() <= TOLERANCE * dtype.epsilon() * largest)) {
        return false;
      }
    }
    return true;
  }
}
