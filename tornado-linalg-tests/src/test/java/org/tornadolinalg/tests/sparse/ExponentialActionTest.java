package org.tornadolinalg.tests.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.Linalg.expmMultiply;
import static org.tornadolinalg.Linalg.norm;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** expmMultiply against closed forms and the reference's exponential. */
class ExponentialActionTest extends OnDevice {
  @Test
  void agreesWithTheWholeExponential() {
    for (DType dtype :
        ON_TORNADO ? List.of(DType.F64) : List.of(DType.F32, DType.F64, DType.C128)) {
      for (int n : List.of(1, 5, 65)) {
        Sparse a = Samples.ragged(dtype, n, n, 1).upload(DEVICE, dtype).toSparse();
        DeviceVector v = DEVICE.normalVector(dtype, n, 2);
        for (double t : List.of(0.0, -0.125, 8.0)) {
          Host expected = Host.of(Reference.expm(a.times(t)).toHost()).times(Host.of(v));
          expected.assertMatches("t = " + t, expmMultiply(LinearOperator.of(a), t, v), 500);
        }
      }
    }
  }

  /** Each sine is an eigenvector of the second difference. */
  @Test
  void followsHeatAndWavesOverManySteps() {
    int n = 257;
    LinearOperator a = LinearOperator.of(Samples.tridiagonal(DEVICE, n, -1, 2, -1));
    DeviceVector spike =
        DEVICE.vector(IntStream.range(0, n).mapToDouble(i -> i == 9 ? 1 : 0).toArray());
    List<Complex> times =
        ON_TORNADO
            ? List.of(Complex.of(-100, 0))
            : List.of(Complex.of(-2000, 0), Complex.of(0, -100));
    for (Complex t : times) {
      Host.Entries entry =
          (i, _) -> {
            Complex total = Host.ZERO;
            for (int k = 1; k <= n; k++) {
              double angle = k * Math.PI / (n + 1);
              double value = 4 * Math.pow(Math.sin(angle / 2), 2);
              double size = Math.sin(10 * angle) * Math.sin((i + 1) * angle) * 2 / (n + 1);
              size *= Math.exp(t.real() * value);
              double phase = t.imag() * value;
              total = total.plus(Complex.of(size * Math.cos(phase), size * Math.sin(phase)));
            }
            return total;
          };
      DeviceVector found =
          t.imag() == 0 ? expmMultiply(a, t.real(), spike) : expmMultiply(a, t, spike);
      Host.of(n, 1, entry).assertMatches("t = " + t, found, 4 * t.abs() + 500);
    }
  }

  @Test
  void endsInZeroOrAnExceptionOutsideTheRange() {
    LinearOperator a = LinearOperator.of(Samples.tridiagonal(DEVICE, 3, 1, 5, 1));
    DeviceVector v = DEVICE.fullVector(DType.F64, 3, 1.0);
    assertThat(norm(expmMultiply(a, -1e4, v)).toFlatDoubleArray()).containsOnly(0);
    assertThatThrownBy(() -> expmMultiply(a, 1e4, v)).isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> expmMultiply(a, Double.NaN, v)).isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> expmMultiply(a, 1, v, IterationOptions.DEFAULT.withMaxIterations(1)))
        .isInstanceOf(NotConvergedException.class);
  }
}
