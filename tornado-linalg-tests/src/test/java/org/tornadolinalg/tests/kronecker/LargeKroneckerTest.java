package org.tornadolinalg.tests.kronecker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.logDet;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Trace;
import org.tornadolinalg.tests.support.OnDevice;

/** A product that would take 8 TB (2 GB with the smaller factors), made from known spectra. */
class LargeKroneckerTest extends OnDevice {
  /** The portable kernels are slow on a CPU. */
  private static final int N =
      ON_TORNADO || Boolean.getBoolean("tornadolinalg.jvm.portable") ? 130 : 1000;

  /** The peak of memory, in factors; a vector is as large as one. */
  private static final int PEAK = 12;

  /** {@code H·diag(values)·H}, where H reflects along a unit vector. */
  private record Factor(double[] values, double[] normal) {
    /** Its determinant is {@code exp(logDet)}. */
    static Factor of(double spread, double logDet, long seed) {
      double[] values = new double[N];
      Arrays.setAll(values, i -> Math.exp(spread * (i / (N - 1.0) - 0.5) + logDet / N));
      double[] normal = new SplittableRandom(seed).doubles(N, -1, 1).toArray();
      double length = Math.sqrt(Arrays.stream(normal).map(x -> x * x).sum());
      return new Factor(values, Arrays.stream(normal).map(x -> x / length).toArray());
    }

    Dense upload() {
      double mean = IntStream.range(0, N).mapToDouble(i -> values[i] * normal[i] * normal[i]).sum();
      double[] entries = new double[N * N];
      for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
          entries[i * N + j] = normal[i] * normal[j] * (4 * mean - 2 * (values[i] + values[j]));
        }
        entries[i * N + i] += values[i];
      }
      return DEVICE.matrix(N, N, entries);
    }

    double eigenvector(int k, int i) {
      return (i == k ? 1 : 0) - 2 * normal[i] * normal[k];
    }
  }

  private static final Factor A = Factor.of(2, 1.0 / N, 1);
  private static final Factor B = Factor.of(3, 2.0 / N, 2);

  private Kronecker product;
  private DeviceVector x;

  @BeforeEach
  void makeOperands() {
    product = Kronecker.of(A.upload(), B.upload());
    x = DEVICE.vector(powerTimesX(0));
  }

  /** Returns {@code (A ⊗ B)^power · x}, where x is the sum of two eigenvectors. */
  private static double[] powerTimesX(int power) {
    double[] result = new double[N * N];
    for (int[] pair : List.of(new int[] {3, 77}, new int[] {N - 1, N - 9})) {
      double factor = Math.pow(A.values[pair[0]] * B.values[pair[1]], power);
      for (int n = 0; n < result.length; n++) {
        result[n] += factor * A.eigenvector(pair[0], n / N) * B.eigenvector(pair[1], n % N);
      }
    }
    return result;
  }

  private static void assertClose(DeviceVector actual, double[] expected) {
    double[] found = actual.toDoubleArray();
    assertThat(found.length).isEqualTo(expected.length);
    double error = 0;
    for (int n = 0; n < found.length; n++) {
      error = Math.max(error, Math.abs(found[n] - expected[n]));
    }
    assertThat(error).isLessThan(1e-10);
  }

  private static <T> T inLittleMemory(Supplier<T> call) {
    List<T> result = new ArrayList<>();
    Trace trace = DEVICE.trace(() -> result.add(call.get()));
    assertThat(trace.peakBytes()).isLessThan((long) PEAK * F64.byteSize() * N * N);
    return result.getFirst();
  }

  @Test
  void multiplies() {
    assertClose(inLittleMemory(() -> matmul(product, x)), powerTimesX(1));
    assertClose(inLittleMemory(() -> matmul(x, product)), powerTimesX(1));
    assertClose(matmul(inLittleMemory(() -> matmul(product, product)), x), powerTimesX(2));
  }

  @Test
  void solves() {
    assertClose(inLittleMemory(() -> solve(product, x)), powerTimesX(-1));
  }

  @Test
  void inverts() {
    assertClose(matmul(inLittleMemory(() -> inv(product)), x), powerTimesX(-1));
  }

  @Test
  void hasAPseudoInverse() {
    assertClose(matmul(inLittleMemory(() -> pinv(product)), x), powerTimesX(-1));
  }

  @Test
  void hasADeterminantAndATrace() {
    assertThat(inLittleMemory(() -> det(product)).doubleValue())
        .isCloseTo(Math.exp(3), withinPercentage(1e-6));
    assertThat(inLittleMemory(() -> logDet(product)).logAbs().doubleValue())
        .isCloseTo(3, within(1e-8));
    assertThat(inLittleMemory(() -> trace(product)).doubleValue())
        .isCloseTo(
            Arrays.stream(A.values).sum() * Arrays.stream(B.values).sum(), withinPercentage(1e-10));
  }

  @Test
  void hasACholeskyFactor() {
    Cholesky cholesky = inLittleMemory(() -> cholesky(product));
    DeviceMatrix lower = cholesky.lower();
    assertClose(matmul(lower, matmul(lower.adjoint(), x)), powerTimesX(1));
    assertClose(inLittleMemory(() -> cholesky.solve(x)), powerTimesX(-1));
  }

  @Test
  void hasEigenvalues() {
    double[] expected = new double[N * N];
    Arrays.setAll(expected, n -> A.values[n / N] * B.values[n % N]);
    Arrays.sort(expected);
    assertClose(inLittleMemory(() -> eigvalsh(product)), expected);
  }
}
