package org.tornadolinalg;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.tornadolinalg.internal.calls.BatchCalls;
import org.tornadolinalg.internal.calls.Calls;
import org.tornadolinalg.internal.calls.Results;
import org.tornadolinalg.internal.ops.batch.Attempt;
import org.tornadolinalg.internal.ops.batch.Batch;
import org.tornadolinalg.internal.ops.batch.BatchExponentials;
import org.tornadolinalg.internal.ops.batch.BatchFits;
import org.tornadolinalg.internal.ops.batch.BatchHermitians;
import org.tornadolinalg.internal.ops.batch.BatchSvds;
import org.tornadolinalg.internal.ops.batch.BatchSystems;

/** A call on batches that may fail for some matrices, and can be made in either of its forms. */
record BatchOperation<T>(
    String name,
    List<DeviceArray> arrays,
    Supplier<Attempt> attempt,
    BiFunction<Results, List<Batch>, T> wrap) {
  static BatchOperation<MatrixBatch> solve(DeviceArray a, DeviceArray b) {
    return new BatchOperation<>(
        "solve",
        List.of(a, b),
        () -> BatchSystems.solve(BatchCalls.batch(a), BatchCalls.batch(b)),
        BatchOperation::matrices);
  }

  static BatchOperation<Dense> solveVector(MatrixBatch a, DeviceVector b) {
    return new BatchOperation<>(
        "solve", List.of(a, b), solve(a, b).attempt, BatchOperation::vectors);
  }

  static BatchOperation<BatchLeastSquares> lstsq(
      MatrixBatch a, DeviceArray b, Tolerance tolerance) {
    return new BatchOperation<>(
        "lstsq",
        List.of(a, b),
        () -> BatchFits.lstsq(a.batch, BatchCalls.batch(b), tolerance),
        BatchLeastSquares::new);
  }

  static BatchOperation<MatrixBatch> inv(MatrixBatch a) {
    return of("inv", a, BatchSystems::inverse, BatchOperation::matrices);
  }

  static BatchOperation<DeviceVector> det(MatrixBatch a) {
    return of(
        "det",
        a,
        BatchSystems::determinant,
        (out, results) -> out.vector(results.getFirst().values()));
  }

  static BatchOperation<MatrixBatch> cholesky(MatrixBatch a) {
    return of("cholesky", a, BatchHermitians::cholesky, BatchOperation::matrices);
  }

  static BatchOperation<BatchQr> qr(MatrixBatch a) {
    return of("qr", a, BatchSvds::qr, BatchQr::new);
  }

  static BatchOperation<MatrixBatch> pinv(MatrixBatch a, Tolerance tolerance) {
    return of("pinv", a, x -> BatchFits.pinv(x, tolerance), BatchOperation::matrices);
  }

  static BatchOperation<BatchSvd> svd(MatrixBatch a) {
    return of("svd", a, BatchSvds::svd, BatchSvd::new);
  }

  static BatchOperation<Dense> svdvals(MatrixBatch a) {
    return of("svdvals", a, BatchSvds::values, BatchOperation::vectors);
  }

  static BatchOperation<BatchEigh> eigh(MatrixBatch a) {
    return of("eigh", a, x -> BatchHermitians.eigh(x, true), BatchEigh::new);
  }

  static BatchOperation<Dense> eigvalsh(MatrixBatch a) {
    return of("eigvalsh", a, x -> BatchHermitians.eigh(x, false), BatchOperation::vectors);
  }

  static BatchOperation<MatrixBatch> expm(MatrixBatch a) {
    return of("expm", a, BatchExponentials::expm, BatchOperation::matrices);
  }

  private static <T> BatchOperation<T> of(
      String name,
      MatrixBatch a,
      Function<Batch, Attempt> attempt,
      BiFunction<Results, List<Batch>, T> wrap) {
    return new BatchOperation<>(name, List.of(a), () -> attempt.apply(a.batch), wrap);
  }

  private static MatrixBatch matrices(Results out, List<Batch> results) {
    return out.batch(results.getFirst());
  }

  private static Dense vectors(Results out, List<Batch> results) {
    return out.dense(results.getFirst().flat());
  }

  T orThrow() {
    return Calls.runWithBatches(
        name,
        arrays,
        out -> {
          Attempt made = attempt.get();
          made.statuses().require(name);
          return wrap.apply(out, made.results());
        });
  }

  BatchOutcome<T> outcome() {
    return Calls.runWithBatches(
        name,
        arrays,
        out -> {
          Attempt made = attempt.get();
          return new BatchOutcome<>(
              wrap.apply(out, made.results()), out.vector(made.statuses().words()));
        });
  }
}
