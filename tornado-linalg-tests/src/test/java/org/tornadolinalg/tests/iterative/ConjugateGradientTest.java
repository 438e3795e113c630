package org.tornadolinalg.tests.iterative;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.conjugateGradient;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.io.ArrayFiles;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

class ConjugateGradientTest extends OnDevice {
  private static Host positive(DType dtype, int n) {
    return Operators.withSpectrum(dtype, IntStream.rangeClosed(1, n).asDoubleStream().toArray());
  }

  private static LinearOperator operator(Host a) {
    return LinearOperator.of(a.upload(DEVICE, F64));
  }

  private static IterativeSolution assertSolves(Host a, DType typeOfA, Host b, DType typeOfB) {
    IterativeSolution found =
        conjugateGradient(
            LinearOperator.of(a.upload(DEVICE, typeOfA)), b.uploadVector(DEVICE, typeOfB));
    DType dtype = typeOfA.promote(typeOfB);
    double tolerance = Math.sqrt(dtype.epsilon());
    assertThat(found.solution().dtype()).isEqualTo(dtype);
    assertThat(found.relativeResidual())
        .isLessThanOrEqualTo(tolerance)
        .isCloseTo(
            b.minus(a.times(Host.of(found.solution()))).norm() / b.norm(), within(tolerance / 20));
    return found;
  }

  @Test
  void solvesInEveryType() {
    for (DType dtype : ON_TORNADO ? List.of(F64, C64) : List.of(F32, F64, C64, C128)) {
      for (int n : List.of(1, 2, 257)) {
        IterativeSolution found =
            assertSolves(positive(dtype, n), dtype, Host.random(dtype, n, 1, 7), dtype);
        assertThat(found.iterations()).isBetween(1, n);
      }
    }
  }

  @Test
  @Tag("jvm")
  void promotesTheOperatorAndTheRightSide() {
    assertSolves(Operators.laplacian(20), F32, Host.random(C128, 20, 1, 1), C128);
    assertSolves(positive(C128, 20), C128, Host.random(DType.I32, 20, 1, 1), DType.I32);
  }

  @Test
  void worksAtAnyScale() {
    Host a = positive(F64, 20);
    Host b = Host.random(F64, 20, 1, 1);
    for (double scale : List.of(1e200, 1e-200)) {
      assertSolves(a.times(scale), F64, b, F64);
      assertSolves(a, F64, b.times(scale), F64);
      assertSolves(a.times(scale), F64, b.times(scale), F64);
    }
  }

  @Test
  @Tag("long")
  void solvesAnIllConditionedPowerNetwork() {
    Host a = Host.of(ArrayFiles.read(sharedData("494_bus.mtx")));
    assertSolves(a, F64, Host.random(F64, 494, 1, 1), F64);
  }

  @Test
  void zeroAndEmptyRightSidesTakeNoIteration() {
    for (int n : List.of(0, 3)) {
      IterativeSolution found =
          conjugateGradient(operator(Host.identity(n)), DEVICE.zeroVector(F64, n));
      assertThat(found.solution().toDoubleArray()).isEqualTo(new double[n]);
      assertThat(found.iterations()).isZero();
      assertThat(found.relativeResidual()).isZero();
    }
  }

  @Test
  void neverClaimsAToleranceThatRoundingForbids() {
    DeviceVector b = Host.random(F64, 20, 1, 1).uploadVector(DEVICE, F64);
    IterationOptions tooFine = IterationOptions.DEFAULT.withTolerance(1e-20);
    assertThatThrownBy(() -> conjugateGradient(operator(positive(F64, 20)), b, tooFine))
        .isInstanceOf(NotConvergedException.class)
        .hasMessageContaining("rounding error");
  }

  @Test
  void refusesAnOperatorThatIsNotPositiveDefinite() {
    DeviceVector b = DEVICE.fullVector(F64, 3, 1);
    for (Host a : List.of(Operators.withSpectrum(F64, -1, 2, 3), Host.identity(3).times(0))) {
      assertThatThrownBy(() -> conjugateGradient(operator(a), b))
          .isInstanceOf(NotPositiveDefiniteException.class);
    }
  }

  @Test
  void soonRefusesAnOperatorThatIsNotHermitian() {
    IterationOptions soon = IterationOptions.DEFAULT.withMaxIterations(8);
    Host skew = Host.random(C64, 50, 50, 1);
    List<DeviceMatrix> matrices =
        List.of(
            DEVICE.matrix(new double[][] {{4, 1}, {-2, 3}}),
            positive(C64, 50).minus(skew.minus(skew.adjoint())).upload(DEVICE, C64));
    for (DeviceMatrix a : matrices) {
      DeviceVector b = DEVICE.fullVector(a.dtype(), a.rows(), 1);
      assertThatThrownBy(() -> conjugateGradient(LinearOperator.of(a), b, soon))
          .isInstanceOf(InvalidArgumentException.class)
          .hasMessageContaining("not Hermitian");
    }
  }

  @Test
  void refusesABadRightSide() {
    LinearOperator a = operator(Host.identity(2));
    for (double bad : List.of(Double.NaN, Double.NEGATIVE_INFINITY)) {
      assertThatThrownBy(() -> conjugateGradient(a, DEVICE.vector(new double[] {1, bad})))
          .isInstanceOf(NonFiniteException.class)
          .hasMessageContaining("right-hand side");
    }
    assertThatThrownBy(() -> conjugateGradient(a, DEVICE.zeroVector(F64, 3)))
        .isInstanceOf(ShapeException.class);
  }
}
