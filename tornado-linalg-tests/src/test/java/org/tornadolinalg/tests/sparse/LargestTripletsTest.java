package org.tornadolinalg.tests.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.Linalg.svd;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.Svd;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** svd(a, k) against EJML's singular values, and against its definition. */
class LargestTripletsTest extends OnDevice {
  private record Rectangular(DeviceMatrix a) implements LinearOperator {
    @Override
    public Device device() {
      return a.device();
    }

    @Override
    public int size() {
      return a.cols();
    }

    @Override
    public int rows() {
      return a.rows();
    }

    @Override
    public DType dtype() {
      return a.dtype();
    }

    @Override
    public DeviceVector apply(DeviceVector x) {
      return a.times(x);
    }

    @Override
    public DeviceVector applyAdjoint(DeviceVector y) {
      return a.adjoint().times(y);
    }
  }

  private static void assertTriplets(DeviceMatrix a, int count, Svd svd) {
    Host all = Host.of(Reference.svdvals(a).toHost());
    Host.of(count, 1, all::get).assertMatches("values", svd.singularValues(), 200);
    Host u = Host.of(svd.u());
    Host v = Host.of(svd.v());
    Host s = Host.of(svd.singularValues()).asDiagonal();
    double eps = a.dtype().epsilon();
    assertThat(Host.identity(count).errorOf(u.adjoint().times(u))).isLessThan(200 * eps);
    assertThat(Host.identity(count).errorOf(v.adjoint().times(v))).isLessThan(200 * eps);
    assertThat(u.times(s).errorOf(Host.of(a).times(v))).isLessThan(1000 * eps);
    assertThat(v.times(s).errorOf(Host.of(a).adjoint().times(u)))
        .isLessThan(20 * Math.pow(eps, 0.75));
  }

  @Test
  void convergesAcrossRestartsInEveryShapeAndType() {
    for (DType dtype : ON_TORNADO ? List.of(DType.F64) : List.of(DType.F32, DType.C128)) {
      Sparse a = Samples.ragged(dtype, 129, 100, 1).upload(DEVICE, dtype).toSparse();
      assertTriplets(a, 3, svd(a, 3, IterationOptions.DEFAULT));
      if (!ON_TORNADO) {
        assertTriplets(a.adjoint(), 1, svd(new Rectangular(a.adjoint()), 1));
      }
    }
  }

  @Test
  @Tag("jvm")
  void takesEveryCountOfASmallMatrix() {
    Dense a = DEVICE.normalMatrix(DType.C128, 4, 7, 1);
    for (int count : List.of(0, 1, 4)) {
      assertTriplets(a, count, svd(a, count));
      assertTriplets(a, count, svd(new Rectangular(a), count));
    }
    assertThatThrownBy(() -> svd(a, 5)).isInstanceOf(InvalidArgumentException.class);
  }

  @Test
  @Tag("jvm")
  void findsRepeatedAndZeroValuesAtAnyScale() {
    for (double top : List.of(0.0, 1e-300, 1e300)) {
      double[] values = new double[130];
      Arrays.fill(values, 0, 3, top);
      Diagonal a = DEVICE.vector(values).asDiagonal();
      assertTriplets(a, 5, svd(a, 5, IterationOptions.DEFAULT));
    }
  }

  @Test
  @Tag("jvm")
  void aFlatSpectrumThrowsAtTheCapOrGoesToTheWholeSvd() {
    Dense a = Samples.tridiagonal(DEVICE, 130, -1, 2, -1).toDense();
    assertThatThrownBy(() -> svd(a, 2, IterationOptions.DEFAULT.withMaxIterations(3)))
        .isInstanceOf(NotConvergedException.class);
    assertTriplets(a, 2, svd(a, 2));
    assertTriplets(a, 2, svd(LinearOperator.of(a), 2));
    assertThatThrownBy(() -> svd(a.times(Double.NaN), 2)).isInstanceOf(NonFiniteException.class);
  }
}
