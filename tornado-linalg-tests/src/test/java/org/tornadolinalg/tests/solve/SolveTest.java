package org.tornadolinalg.tests.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.DType.I32;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.solveInto;
import static org.tornadolinalg.tests.solve.Matrices.assertSolves;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Trace;
import org.tornadolinalg.Triangular;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tests.support.Wrapper;

class SolveTest extends OnDevice {
  private static final List<Wrapper> STRUCTURES =
      List.of(Wrapper.DENSE, Wrapper.DIAGONAL, Wrapper.UPPER, Wrapper.LOWER);

  static Wrapper.Sample invertible(Wrapper wrapper, DType dtype, int n) {
    return wrapper == Wrapper.WINDOW || wrapper == Wrapper.KRONECKER
        ? wrapper.sample(DEVICE, dtype, n, n, 1)
        : wrapper.wrap(DEVICE, dtype, Matrices.dominant(dtype, n, 1));
  }

  @Test
  void solvesAndInvertsEveryWrapper() {
    List<Wrapper> wrappers =
        ON_TORNADO ? List.of(Wrapper.ADJOINT, Wrapper.DIAGONAL, Wrapper.UNIT_UPPER) : Wrapper.ALL;
    for (DType dtype : ON_TORNADO ? List.of(C64) : List.of(F64, C64)) {
      for (Wrapper wrapper : wrappers) {
        for (int n : new int[] {0, 1, 66}) {
          Wrapper.Sample a = invertible(wrapper, dtype, n);
          Host b = Host.random(dtype, n, 17, 2);
          assertSolves(
              wrapper.name(), a.dense(), solve(a.matrix(), b.upload(DEVICE, dtype)), b, dtype);
          DeviceMatrix inverse = inv(a.matrix());
          assertSolves("inv of " + wrapper, a.dense(), inverse, Host.identity(n), dtype);
          if (a.matrix() instanceof Triangular || a.matrix() instanceof Diagonal) {
            assertThat(inverse).hasSameClassAs(a.matrix());
          }
        }
      }
    }
  }

  @Test
  void solvesRoundTheBlockSizes() {
    for (DType dtype : Types.sample()) {
      for (int n : new int[] {2, 33, 63, 64, 65, 129, 257}) {
        Host a = Host.random(dtype, n, n, n);
        Host b = Host.random(dtype, n, 1, 2);
        assertSolves(
            "solve", a, solve(a.upload(DEVICE, dtype), b.uploadVector(DEVICE, dtype)), b, dtype);
      }
    }
  }

  @Test
  void invertsLargeTriangles() {
    for (Wrapper wrapper : List.of(Wrapper.UPPER, Wrapper.LOWER)) {
      Wrapper.Sample a = invertible(wrapper, F64, 193);
      assertSolves(wrapper.name(), a.dense(), inv(a.matrix()), Host.identity(193), F64);
    }
  }

  @Test
  @Tag("jvm")
  void promotesTheTwoTypes() {
    for (Wrapper wrapper : List.of(Wrapper.DENSE, Wrapper.DIAGONAL, Wrapper.LOWER)) {
      for (Pair<DType, DType> types : cross(List.of(F32, C64, I32), List.of(F32, C128, I32))) {
        Host values = Matrices.real(new double[] {4, 1}, new double[] {2, 3});
        Wrapper.Sample a = wrapper.wrap(DEVICE, types.first(), values);
        Host b = Host.random(types.second(), 2, 3, 2);
        DeviceMatrix x = solve(a.matrix(), b.upload(DEVICE, types.second()));
        assertThat(x.dtype()).isEqualTo(types.first().promote(types.second()).floatingType());
        assertSolves(wrapper + " " + types, a.dense(), x, b, x.dtype());
      }
    }
  }

  @Test
  void structureSavesWork() {
    int n = 4097;
    Diagonal fours = DEVICE.fullVector(F64, n, 4).asDiagonal();
    DeviceVector ones = DEVICE.fullVector(F64, n, 1);
    assertThat(DEVICE.trace(() -> solve(fours, ones)).workItems()).isLessThan(3L * n);
    assertThat(DEVICE.trace(() -> inv(fours)).workItems()).isLessThan(4L * n);
    assertThat(solve(fours, fours)).isInstanceOf(Diagonal.class);
    assertThat(inv(fours).diagonal().toDoubleArray()).containsOnly(0.25);

    Dense a = Matrices.dominant(F64, 200, 1).upload(DEVICE, F64);
    DeviceVector b = DEVICE.fullVector(F64, 200, 1);
    long bytes = a.size() * Double.BYTES;
    assertThat(DEVICE.trace(() -> solve(a.lower(), b)).peakBytes()).isLessThan(bytes / 10);
    Trace transposed = DEVICE.trace(() -> solve(a.transpose(), b));
    assertThat(transposed.peakBytes()).isLessThan(bytes * 3 / 2);
  }

  @Test
  void reportsAZeroPivotAndWhatIsNotFinite() {
    Host a = Matrices.dominant(F64, 70, 1);
    DeviceVector b = DEVICE.fullVector(F64, 70, 1);
    for (Wrapper wrapper : STRUCTURES) {
      Host zeroColumn = Host.of(70, 70, (i, j) -> j == 37 ? Host.ZERO : a.get(i, j));
      DeviceMatrix singular = wrapper.wrap(DEVICE, F64, zeroColumn).matrix();
      assertThatThrownBy(() -> solve(singular, b))
          .isInstanceOfSatisfying(
              SingularMatrixException.class, e -> assertThat(e.index()).isEqualTo(37));
      assertThatThrownBy(() -> inv(singular)).isInstanceOf(SingularMatrixException.class);
      DeviceMatrix infinite =
          wrapper
              .wrap(DEVICE, F64, Matrices.with(zeroColumn, 50, 50, Double.POSITIVE_INFINITY))
              .matrix();
      assertThatThrownBy(() -> solve(infinite, b)).isInstanceOf(NonFiniteException.class);
    }
    assertThat(solve(a.upload(DEVICE, F64), DEVICE.fullVector(F64, 70, Double.NaN)).toDoubleArray())
        .matches(x -> Double.isNaN(x[0]));
    assertThatThrownBy(() -> solve(DEVICE.zeroMatrix(F64, 70, 3), b))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> solve(DEVICE.zeroMatrix(F64, 3, 3), b))
        .isInstanceOf(ShapeException.class);
  }

  @Test
  void takesExtremeScales() {
    for (DType dtype : ON_TORNADO ? List.of(F64) : List.of(F64, C128)) {
      Host b = Host.random(dtype, 70, 2, 2);
      for (Wrapper wrapper : STRUCTURES) {
        for (double scale : new double[] {1e200, 1e-200}) {
          Wrapper.Sample a =
              wrapper.wrap(DEVICE, dtype, Matrices.dominant(dtype, 70, 1).times(scale));
          assertSolves(
              wrapper.name(), a.dense(), solve(a.matrix(), b.upload(DEVICE, dtype)), b, dtype);
        }
      }
    }
    Dense huge = DEVICE.matrix(new double[][] {{1e308, 1e308}, {-1e308, 1e308}});
    assertThat(solve(huge, DEVICE.vector(new double[] {0, 1e308})).toDoubleArray())
        .containsExactly(-0.5, 0.5);
  }

  @Test
  void writesIntoADestinationThatMayOverlap() {
    Host a = Host.random(F64, 9, 9, 1);
    Dense matrix = a.upload(DEVICE, F64);
    Host b = Host.random(F64, 9, 1, 2);
    DeviceVector x = b.uploadVector(DEVICE, F64);
    assertSolves("in place", a, solveInto(matrix, x, x), b, F64);
    DeviceVector integers = DEVICE.vector(new int[9]);
    assertThatThrownBy(() -> solveInto(matrix, x, integers))
        .isInstanceOf(InexactConversionException.class);
    assertThat(integers.toIntArray()).containsOnly(0);
    assertThatThrownBy(() -> solveInto(matrix, x, matrix)).isInstanceOf(ShapeException.class);
    Host.identity(9).assertMatches("over A", solveInto(matrix, matrix, matrix), 500);
  }
}
