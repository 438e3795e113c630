package org.tornadolinalg.tests.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.gmres;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.lsqr;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.plus;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.IterativeSolution;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.NotPositiveDefiniteException;
import org.tornadolinalg.Preconditioner;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.Trace;
import org.tornadolinalg.ejml.Ejml;
import org.tornadolinalg.ejml.Reference;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** Preconditioners, gmres, lsqr, and solve of a sparse matrix. */
class SparseSolversTest extends OnDevice {
  private static final IterationOptions TIGHT = IterationOptions.DEFAULT.withTolerance(1e-11);
  private static final List<DType> TYPES =
      ON_TORNADO ? List.of(DType.F64) : List.of(DType.F32, DType.F64, DType.C128);

  private static DeviceVector ones(int n) {
    return DEVICE.fullVector(DType.F64, n, 1.0);
  }

  /** Solves by EJML's sparse LU. */
  private static Host byEjml(Sparse a, DeviceVector b) {
    var solver =
        org.ejml.sparse.csc.factory.LinearSolverFactory_DSCC.lu(org.ejml.sparse.FillReducing.NONE);
    assertThat(solver.setA(Ejml.toDMatrixSparse(a))).isTrue();
    DMatrixRMaj x = new DMatrixRMaj(a.cols(), 1);
    solver.solve(Ejml.toDMatrix(b), x);
    return Host.of(a.cols(), 1, (i, _) -> Complex.of(x.get(i), 0));
  }

  @Test
  void multigridNeedsFewIterationsAtAnySize() {
    for (int n : List.of(1, 16, 129)) {
      Sparse a = Samples.grid(DEVICE, n, 0);
      DeviceVector x = DEVICE.normalVector(DType.F64, n * n, 1);
      IterationOptions options = TIGHT.withPreconditioner(Preconditioner.multigrid(a));
      List<IterativeSolution> found = new ArrayList<>();
      Trace trace =
          DEVICE.trace(
              () -> found.add(conjugateGradient(LinearOperator.of(a), a.times(x), options)));
      assertThat(found.getFirst().iterations()).isLessThan(30);
      assertThat(trace.hostReads()).isLessThanOrEqualTo(found.getFirst().iterations() + 3);
      assertThat(Host.of(x).errorOf(Host.of(found.getFirst().solution()))).isLessThan(1e-8);
    }
  }

  @Test
  void multigridTakesASingularLaplacian() {
    Sparse links = Samples.tridiagonal(DEVICE, 1025, -1, 0, -1);
    Sparse a = links.minus(sum(links, Axis.ACROSS).asDiagonal());
    DeviceVector b = a.times(DEVICE.normalVector(DType.F64, 1025, 1));
    IterationOptions options = TIGHT.withPreconditioner(Preconditioner.multigrid(a));
    assertThat(conjugateGradient(LinearOperator.of(a), b, options).iterations()).isLessThan(40);
  }

  @Test
  void jacobiUndoesTheScalesOfTheRows() {
    double[] scales = IntStream.range(0, 257).mapToDouble(i -> Math.pow(10, i % 5)).toArray();
    Diagonal d = DEVICE.vector(scales).asDiagonal();
    Sparse a = matmul(d, Samples.tridiagonal(DEVICE, 257, -1, 4, -1)).times(d);
    IterativeSolution found =
        conjugateGradient(
            LinearOperator.of(a), ones(257), TIGHT.withPreconditioner(Preconditioner.jacobi(a)));
    assertThat(found.iterations()).isLessThan(30);
    assertThat(byEjml(a, ones(257)).errorOf(Host.of(found.solution()))).isLessThan(1e-9);
  }

  @Test
  void badPreconditionersAndOperatorsAreRefused() {
    Sparse a = Samples.grid(DEVICE, 4, 0);
    LinearOperator operator = LinearOperator.of(a);
    IterationOptions jacobi = TIGHT.withPreconditioner(Preconditioner.jacobi(a));
    IterationOptions negative = TIGHT.withPreconditioner(Preconditioner.jacobi(a.unaryMinus()));
    assertThatThrownBy(() -> conjugateGradient(operator, ones(16), negative))
        .isInstanceOf(NotPositiveDefiniteException.class)
        .hasMessageContaining("the preconditioner");
    assertThatThrownBy(
            () ->
                conjugateGradient(LinearOperator.of(Samples.grid(DEVICE, 4, 1)), ones(16), jacobi))
        .hasMessageContaining("not Hermitian");
    assertThatThrownBy(() -> gmres(LinearOperator.of(Samples.grid(DEVICE, 2, 0)), ones(4), jacobi))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> lsqr(a, ones(16), jacobi)).hasMessageContaining("no preconditioner");
    assertThatThrownBy(() -> Preconditioner.multigrid(Samples.tridiagonal(DEVICE, 3, 1, 0, 1)))
        .hasMessageContaining("diagonal entry 0");
  }

  @Test
  void gmresSolvesAtAnyScaleAndAcrossRestarts() {
    for (DType dtype : TYPES) {
      for (int n : List.of(0, 1, 65)) {
        Host a = Samples.ragged(dtype, n, n, 1).minus(Host.identity(n).times(-3));
        Host x = Host.random(dtype, n, 1, 2);
        for (double scale : List.of(1.0, 0x1p-100)) {
          LinearOperator operator =
              LinearOperator.of(a.times(scale).upload(DEVICE, dtype).toSparse());
          DeviceVector b = a.times(x).times(scale).uploadVector(DEVICE, dtype);
          IterationOptions options = TIGHT.withTolerance(16 * dtype.epsilon()).withRestart(7);
          x.assertMatches("gmres", gmres(operator, b, options).solution(), 200);
        }
      }
    }
  }

  @Test
  void gmresThrowsRatherThanReturnNoSolution() {
    LinearOperator singular = LinearOperator.of(Samples.tridiagonal(DEVICE, 9, 0, 0, 1));
    assertThatThrownBy(() -> gmres(singular, ones(9)))
        .isInstanceOf(NotConvergedException.class)
        .hasMessageContaining("stalled");
    LinearOperator grid = LinearOperator.of(Samples.grid(DEVICE, 9, 0.5));
    assertThatThrownBy(() -> gmres(grid, ones(81), TIGHT.withMaxIterations(3)))
        .isInstanceOf(NotConvergedException.class);
  }

  @Test
  void lsqrFindsTheLeastSquaresSolutionOfLeastNorm() {
    for (DType dtype : TYPES) {
      for (int[] shape : new int[][] {{0, 2}, {1, 1}, {65, 9}, {9, 65}}) {
        Sparse a = Samples.ragged(dtype, shape[0], shape[1], 1).upload(DEVICE, dtype).toSparse();
        DeviceVector b = DEVICE.normalVector(dtype, shape[0], 2);
        IterativeSolution found = lsqr(a, b, TIGHT.withTolerance(16 * dtype.epsilon()));
        Host expected = Host.of(Reference.pinv(a).toHost()).times(Host.of(b));
        expected.assertMatches("lsqr", found.solution(), 2000);
        double residual = Host.of(b).minus(Host.of(a).times(expected)).norm();
        assertThat(found.relativeResidual() * Host.of(b).norm())
            .isCloseTo(residual, within(200 * dtype.epsilon()));
      }
    }
    Sparse grid = Samples.grid(DEVICE, 9, 0.5);
    assertThatThrownBy(() -> lsqr(grid, ones(81), TIGHT.withMaxIterations(3)))
        .isInstanceOf(NotConvergedException.class);
  }

  @Test
  void solveAgreesWithEjmlWithoutADenseCopy() {
    Sparse laplacian = Samples.grid(DEVICE, 40, 0);
    double[] penalties = IntStream.range(0, 1600).mapToDouble(i -> i < 40 ? 1e30 : 0).toArray();
    DeviceVector pinned = DEVICE.vector(penalties);
    Map<Sparse, DeviceVector> systems = new LinkedHashMap<>();
    systems.put(laplacian, ones(1600));
    systems.put(laplacian.unaryMinus(), ones(1600));
    systems.put(Samples.grid(DEVICE, 40, 0.4).transpose(), ones(1600));
    systems.put(laplacian.plus(pinned.asDiagonal()), plus(pinned, ones(1600)));
    systems.forEach(
        (a, b) -> {
          Host expected = byEjml(a, b);
          Trace trace = DEVICE.trace(() -> expected.assertMatches("solve", solve(a, b), 1e4));
          assertThat(trace.peakBytes()).isLessThan(1600 * 1600);
        });
  }

  @Test
  void solveSaysWhyItCannot() {
    int n = 17_000;
    assertThatThrownBy(() -> solve(Samples.tridiagonal(DEVICE, n, 0, 0, 1), ones(n)))
        .isInstanceOf(SingularMatrixException.class)
        .hasMessageContaining("row 16999 is zero");
    Dense twins = DEVICE.matrix(new double[][] {{1, -1}, {-1, 1}});
    Sparse singular = kron(DEVICE.identity(DType.F64, n / 2), twins.toSparse());
    assertThatThrownBy(() -> solve(singular, ones(n)))
        .isInstanceOf(NotConvergedException.class)
        .hasMessageContaining("may be singular");
  }
}
