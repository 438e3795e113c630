package org.tornadolinalg.tests.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.Linalg.axpy;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.convert;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.count;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.max;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.trace;

import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.ejml.data.DMatrixSparseCSC;
import org.ejml.sparse.csc.CommonOps_DSCC;
import org.ejml.sparse.csc.RandomMatrices_DSCC;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.HostSparse;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Recording;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.Trace;
import org.tornadolinalg.ejml.Ejml;
import org.tornadolinalg.tests.support.Host;
import org.tornadolinalg.tests.support.OnDevice;

/** A sparse matrix gives the answers of its dense copy, with work that grows with its entries. */
class SparseTest extends OnDevice {
  private static final List<DType> TYPES =
      ON_TORNADO ? List.of(DType.C64) : List.of(DType.F32, DType.F64, DType.C64, DType.C128);

  private static Sparse upload(Host a, DType dtype) {
    return a.upload(DEVICE, dtype).toSparse();
  }

  @Test
  void entriesForOnePlaceAddUp() {
    Sparse a =
        DEVICE.sparse(
            3,
            4,
            new int[] {2, 0, 2, 2, 0},
            new int[] {3, 1, 0, 3, 2},
            new double[] {1, 2, 3, 4, 0});
    assertThat(a.storedEntries()).isEqualTo(4);
    assertThat(a.toFlatDoubleArray()).containsExactly(0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 5);
    assertThat(a.toSparse().storedEntries()).isEqualTo(3);
    HostSparse turned = a.transpose().toHostSparse();
    assertThat(turned.rowStarts()).isEqualTo(IntBuffer.wrap(new int[] {0, 1, 2, 3, 4}));
    assertThat(turned.columnIndices()).isEqualTo(IntBuffer.wrap(new int[] {2, 0, 0, 2}));
  }

  @Test
  void badEntriesAreRefused() {
    int[] one = {1};
    double[] value = {1};
    assertThatThrownBy(() -> DEVICE.sparse(2, 1, one, one, value))
        .isInstanceOf(IndexException.class)
        .hasMessageContaining("entry 0 is at (1, 1), outside the 2×1 matrix");
    assertThatThrownBy(() -> DEVICE.sparse(2, 2, new int[] {-1}, one, value))
        .isInstanceOf(IndexException.class);
    assertThatThrownBy(() -> DEVICE.sparse(2, 2, one, one, new double[2]))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> DEVICE.sparse(-2, 2, one, one, value))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> DEVICE.sparse(Integer.MAX_VALUE, 2, one, one, value))
        .hasMessageContaining("too large");
    assertThatThrownBy(
            () -> copy(DEVICE.zeroMatrix(DType.F64, 2, 2), DEVICE.sparse(2, 2, one, one, value)))
        .hasMessageContaining("neither written to nor wrapped");
  }

  @Test
  void productsWithDenseArraysAgreeWithEjml() {
    int[][] shapes = {{0, 3}, {3, 0}, {1, 1}, {257, 33}, {5, 1025}};
    for (DType dtype : TYPES) {
      for (int[] shape : shapes) {
        Host a = Samples.ragged(dtype, shape[0], shape[1], 1);
        Sparse sparse = upload(a, dtype);
        for (int width : new int[] {1, 3}) {
          Host b = Host.random(dtype, a.cols(), width, 2);
          Host c = Host.random(dtype, a.rows(), width, 3);
          a.times(b).assertMatches("A·B", sparse.times(b.upload(DEVICE, dtype)), 64);
          Dense left = c.upload(DEVICE, dtype);
          a.adjoint().times(c).assertMatches("Aᴴ·C", sparse.adjoint().times(left), 64);
          if (!ON_TORNADO) {
            a.transpose().times(c).assertMatches("Aᵀ·C", sparse.transpose().times(left), 64);
            c.adjoint().times(a).assertMatches("Cᴴ·A", left.adjoint().times(sparse), 64);
          }
        }
      }
    }
  }

  @Test
  void sumsAndProductsAgreeWithEjmlsSparseOnes() {
    Random random = new Random(4);
    DMatrixSparseCSC a = RandomMatrices_DSCC.rectangle(257, 130, 900, random);
    DMatrixSparseCSC b = RandomMatrices_DSCC.rectangle(257, 130, 700, random);
    DMatrixSparseCSC turned = CommonOps_DSCC.transpose(b, null, null);
    Sparse x = Ejml.toDevice(DEVICE, a);
    Sparse y = Ejml.toDevice(DEVICE, b);
    assertSame(CommonOps_DSCC.add(1, a, -1, b, null, null, null), x.minus(y));
    assertSame(CommonOps_DSCC.mult(a, turned, null), x.times(y.transpose()));
    assertSame(CommonOps_DSCC.elementMult(a, b, null, null, null), (Sparse) multiply(x, y));
  }

  private static void assertSame(DMatrixSparseCSC expected, Sparse actual) {
    DMatrixSparseCSC found = Ejml.toDMatrixSparse(actual);
    expected.sortIndices(null);
    assertThat(org.ejml.sparse.csc.MatrixFeatures_DSCC.isEquals(expected, found, 1e-14)).isTrue();
  }

  @Test
  void arithmeticStaysSparse() {
    for (DType dtype : TYPES) {
      Sparse a = upload(Samples.ragged(dtype, 9, 9, 1), dtype);
      Sparse wide = upload(Samples.ragged(dtype, 2, 5, 2), dtype);
      Diagonal d = DEVICE.randomVector(dtype.realType(), 9, 3).asDiagonal();
      Map<String, BinaryOperator<DeviceMatrix>> operations = new LinkedHashMap<>();
      operations.put("plus", (x, _) -> x.plus(x.adjoint()));
      operations.put("scale", (x, _) -> x.adjoint().times(Complex.of(2, -1)));
      operations.put("D·A", (x, _) -> d.times(x));
      operations.put("kron", (x, y) -> kron(y.transpose(), x));
      if (!ON_TORNADO) {
        operations.put("A·Aᴴ", (_, y) -> y.times(y.adjoint()));
        operations.put("A·D", (x, _) -> x.conj().times(d));
        operations.put("minus", (x, _) -> d.minus(x));
        operations.put("axpy", (x, _) -> axpy(3, x, x.transpose()));
        operations.put("multiply", (x, _) -> multiply(x, d.diagonal()));
        operations.put("divide", (x, _) -> x.div(DEVICE.scalar(DType.F32, 4)).unaryMinus());
        operations.put("kron of three", (x, y) -> kron(d, y, x));
        operations.put("convert", (_, y) -> convert(y.adjoint(), DType.C128));
      }
      operations.forEach(
          (name, operation) -> {
            DeviceMatrix result = operation.apply(a, wide);
            assertThat(result).as(name).isInstanceOf(Sparse.class);
            DeviceMatrix dense = operation.apply(a.toDense(), wide.toDense());
            assertThat(result.dtype()).as(name).isEqualTo(dense.dtype());
            Host.of(dense).assertMatches(name, result, 8);
          });
    }
  }

  @Test
  void reductionsAgreeWithTheReference() {
    for (DType dtype : TYPES) {
      Sparse a = upload(Samples.ragged(dtype, 7, 1025, 1), dtype);
      Map<String, Function<DeviceMatrix, DeviceArray>> reductions = new LinkedHashMap<>();
      reductions.put("sum", Linalg::sum);
      reductions.put("row norms", x -> norm(x, Norm.TWO, Axis.ACROSS));
      if (!ON_TORNADO) {
        reductions.put("trace", x -> trace(x.block(0, 0, 7, 7)));
        reductions.put("diagonal", DeviceMatrix::diagonal);
        reductions.put("mean", Linalg::mean);
        reductions.put("count", Linalg::count);
        reductions.put("all", Linalg::all);
        for (Norm norm : List.of(Norm.ONE, Norm.TWO, Norm.INFINITY, Norm.FROBENIUS)) {
          reductions.put("norm " + norm, x -> norm(x, norm));
          reductions.put("column norms " + norm, x -> norm(x, norm, Axis.DOWN));
        }
        for (Axis axis : Axis.values()) {
          reductions.put("sum " + axis, x -> sum(x.conj(), axis));
          reductions.put("mean " + axis, x -> mean(x, axis));
          reductions.put("count " + axis, x -> count(x, axis));
        }
      }
      reductions.forEach(
          (name, reduction) ->
              Host.of(reduction.apply(a.toDense())).assertMatches(name, reduction.apply(a), 64));
    }
  }

  @Test
  void whatIsNotStoredIsAnExactZero() {
    Sparse a = DEVICE.sparse(2, 2, new int[] {0}, new int[] {1}, new double[] {-2});
    double infinity = Double.POSITIVE_INFINITY;
    assertThat(a.times(DEVICE.vector(new double[] {infinity, 3})).toFlatDoubleArray())
        .containsExactly(-6, 0);
    assertThat(axpy(infinity, a, a.transpose()).toFlatDoubleArray())
        .containsExactly(0, -infinity, -2, 0);
    assertThat(max(a).toFlatDoubleArray()).containsExactly(0);
  }

  @Test
  void slicesAndProductsBecomeSparseWithoutADenseCopy() {
    Sparse line = Samples.tridiagonal(DEVICE, 100_000, 1, 2, 3);
    assertThat(line.block(1, 0, 99_999, 99_999).toSparse().storedEntries()).isEqualTo(299_994);
    Sparse corner = line.block(1, 0, 2, 4).transpose().toSparse();
    assertThat(corner.toFlatDoubleArray()).containsExactly(1, 0, 2, 1, 3, 2, 0, 3);
    Dense swap = DEVICE.matrix(new double[][] {{0, 1}, {1, 0}});
    assertThat(Kronecker.of(swap, line).toSparse().storedEntries()).isEqualTo(2 * 299_998);
  }

  @Test
  void anOperationThatNeedsTheDenseCopyNamesTheSolver() {
    Sparse a = Samples.tridiagonal(DEVICE, 100_000, -1, 2, -1);
    DeviceVector b = DEVICE.fullVector(DType.F64, 100_000, 1.0);
    assertThatThrownBy(() -> lstsq(a, b)).hasMessageContaining("use lsqr");
    assertThatThrownBy(() -> eigvalsh(a)).hasMessageContaining("use lanczos");
    assertThatThrownBy(() -> svd(a)).hasMessageContaining("use svd(a, k)");
    assertThatThrownBy(() -> expm(a)).hasMessageContaining("use expmMultiply");
    assertThatThrownBy(() -> cholesky(a)).hasMessageContaining("conjugateGradient");
    assertThatThrownBy(() -> inv(a)).hasMessageContaining("use solve");
    assertThatThrownBy(a::toHost).hasMessageContaining("use toHostSparse");
  }

  @Test
  void theTransposesRowsAreMadeOnceAndFreedWithTheMatrix() {
    DeviceVector x = DEVICE.fullVector(DType.F64, 1000, 1.0);
    long before = DEVICE.memory().liveBytes();
    Sparse a = Samples.tridiagonal(DEVICE, 1000, 1, 2, 4);
    try (Scope _ = DEVICE.scope()) {
      assertThat(a.transpose().times(x).toFlatDoubleArray()).startsWith(3, 7).endsWith(7, 6);
    }
    Trace again = DEVICE.trace(() -> a.transpose().times(x).close());
    assertThat(again.launches()).hasSize(1);
    assertThat(again.hostReads()).isZero();
    a.close();
    assertThat(DEVICE.memory().liveBytes()).isLessThanOrEqualTo(before);
  }

  @Test
  void aRecordingMayUseASparseMatrix() {
    Sparse a = Samples.tridiagonal(DEVICE, 3, 1, 2, 4);
    DeviceVector x = DEVICE.vector(new double[] {1, 10, 100});
    try (var step = Recording.of(x, v -> a.transpose().times(v))) {
      assertThat(step.replay(x).toFlatDoubleArray()).containsExactly(12, 124, 240);
    }
  }
}
