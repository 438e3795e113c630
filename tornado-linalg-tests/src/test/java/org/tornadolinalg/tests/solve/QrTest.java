package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.tests.solve.Matrices.assertReproduces;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Qr;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.solve.Matrices.Spectrum;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class QrTest extends OnDevice {
  private static final int[][] SHAPES = {
    {0, 0}, {3, 0}, {0, 3}, {1, 1}, {1, 5}, {5, 1}, {31, 31}, {32, 32}, {33, 33}, {65, 65},
    {300, 33}, {33, 300}, {97, 64}
  };

  static void assertFactors(String what, Host a, Qr factors) {
    Host q = Host.of(factors.q());
    Host r = Host.of(factors.r());
    DType dtype = factors.q().dtype();
    assertThat(q.cols()).isEqualTo(Math.min(a.rows(), a.cols()));
    assertReproduces(what, a, q.times(r), dtype);
    assertThat(Host.identity(q.cols()).minus(q.adjoint().times(q)).norm())
        .as("orthogonality of %s", what)
        .isLessThanOrEqualTo(30 * a.rows() * dtype.epsilon());
    Host below = Host.of(r.rows(), r.cols(), (i, j) -> i > j ? r.get(i, j) : Host.ZERO);
    assertThat(below.norm()).isZero();
    assertThat(factors.r() instanceof Triangular).isEqualTo(a.rows() >= a.cols());
  }

  /** On jvm, panels of so many rows are halved; and with so many columns they are wider. */
  @Test
  @Tag("once")
  void panelsThatAreHalved() {
    Host large = Host.random(F32, 769, 393, 1);
    assertFactors("wide panels", large, qr(large.upload(DEVICE, F32)));
    for (Spectrum spectrum : Spectrum.values()) {
      Host tall = Matrices.general(C128, 769, 57, spectrum);
      assertFactors(spectrum.name(), tall, qr(tall.upload(DEVICE, C128)));
    }
  }

  @Test
  void reconstructsEveryShapeAndSpectrum() {
    int turn = 0;
    for (DType dtype : Types.sample()) {
      for (int[] shape : SHAPES) {
        Spectrum spectrum = Spectrum.values()[turn++ % 4];
        Host a = Matrices.general(dtype, shape[0], shape[1], spectrum);
        assertFactors(spectrum.name(), a, qr(a.upload(DEVICE, dtype)));
      }
    }
  }

  @Test
  @Tag("jvm")
  void takesEveryWrapperOnBothSides() {
    Host tall = Matrices.general(F64, 12, 6, Spectrum.EVEN);
    Qr factors = qr(tall.upload(DEVICE, F64));
    for (Wrapper wrapper : Wrapper.ALL) {
      Wrapper.Sample sample = wrapper.sample(DEVICE, C128, 12, 8, 1);
      assertFactors(wrapper.name(), sample.dense(), qr(sample.matrix()));
      LeastSquaresTest.assertMinimises(tall, factors.solve(sample.matrix()), sample.dense(), F64);
    }
  }

  @Test
  void solvesTallAndWideSystems() {
    List<DType[]> types =
        ON_TORNADO
            ? List.<DType[]>of(new DType[] {F64, F64})
            : List.of(new DType[] {F64, F64}, new DType[] {C64, F32}, new DType[] {F32, C128});
    for (DType[] pair : types) {
      Host tall = Matrices.general(pair[0], 70, 40, Spectrum.EVEN);
      Host b = Host.random(pair[1], 70, 1, 1);
      LeastSquaresTest.assertMinimises(
          tall,
          qr(tall.upload(DEVICE, pair[0])).solve(b.uploadVector(DEVICE, pair[1])),
          b,
          pair[0]);

      Host wide = tall.adjoint();
      Host shortest = tall.times(Host.random(pair[1], 40, 3, 2));
      DType both = pair[0].promote(pair[1]);
      DeviceMatrix x =
          qr(wide.upload(DEVICE, pair[0])).solve(wide.times(shortest).upload(DEVICE, both));
      assertReproduces("least norm", shortest, Host.of(x), pair[0]);
    }
  }

  @Test
  void keepsEachColumnAtItsOwnScale() {
    Host a = Host.random(F64, 40, 4, 1);
    double[] scales = {1e200, 1e-200, 1, 1e-300};
    Host scaled = Host.of(40, 4, (i, j) -> a.get(i, j).times(Complex.of(scales[j], 0)));
    Qr factors = qr(scaled.upload(DEVICE, F64));
    Host product = Host.of(factors.q()).times(Host.of(factors.r()));
    Host back = Host.of(40, 4, (i, j) -> product.get(i, j).times(Complex.of(1 / scales[j], 0)));
    assertReproduces("scaled columns", a, back, F64);
  }

  @Test
  void refusesBadInput() {
    Qr deficient = qr(DEVICE.matrix(new double[][] {{1, 0}, {2, 0}, {3, 0}}));
    assertThatThrownBy(() -> deficient.solve(DEVICE.zeroVector(F64, 3)))
        .isInstanceOfSatisfying(
            SingularMatrixException.class, e -> assertThat(e.index()).isEqualTo(1));
    assertThatThrownBy(() -> deficient.solve(DEVICE.zeroVector(F64, 2)))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> qr(DEVICE.zeroMatrix(F64, 2, 3)).solve(DEVICE.zeroVector(F64, 2)))
        .isInstanceOf(SingularMatrixException.class);
    assertThatThrownBy(() -> qr(DEVICE.matrix(new double[][] {{1, Double.NaN}})))
        .isInstanceOf(NonFiniteException.class);
    assertThatThrownBy(() -> qr(DEVICE.fullMatrix(F64, 9, 2, 1e308)))
        .isInstanceOf(NonFiniteException.class)
        .hasMessageContaining("too long");
    assertThat(qr(DEVICE.zeroMatrix(F64, 0, 2)).solve(DEVICE.zeroVector(F64, 0)).toDoubleArray())
        .containsExactly(0, 0);
  }
}
