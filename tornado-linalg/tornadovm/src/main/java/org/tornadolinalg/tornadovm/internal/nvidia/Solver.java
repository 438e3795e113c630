package org.tornadolinalg.tornadovm.internal.nvidia;

import java.util.Optional;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.RoutineCall;

/** Calls of cuSOLVER in one type. Where it needs a matrix by columns, cuBLAS makes the copy. */
record Solver(Toolkit cusolver, Blas blas, DType dtype) {
  /** Stands for an array where only the workspace's size is asked, or none is wanted. */
  private static final long NONE = 0;

  Optional<Work> cholesky(RoutineCall call) {
    Layout given = Layout.of(call, 0);
    // Read by columns, a lower half by rows is the upper half of conj(A), whose factor is Lᵀ.
    int half = given.isByColumns() ? Blas.LOWER : Blas.UPPER;
    Layout a = given.isByColumns() ? given : given.transposed();
    if (!a.isByColumns() || call.operands() > 2) {
      return Optional.empty();
    }
    String potrf = cusolver.function(dtype, "potrf");
    int space = cusolver.workspace(potrf, half, a.rows(), NONE, a.leading());
    return Optional.of(
        new Work(
            Places.scratchBytes(dtype, space),
            false,
            at ->
                cusolver.call(
                    potrf,
                    half,
                    a.rows(),
                    at.of(a),
                    a.leading(),
                    at.take(space),
                    space,
                    at.of(1, DType.I32))));
  }

  Optional<Work> lu(RoutineCall call) {
    Layout a = Layout.of(call, 0);
    if (!a.transposed().isByColumns()) {
      return Optional.empty();
    }
    int m = a.rows();
    int n = a.cols();
    int leading = a.transposed().leading();
    String getrf = cusolver.function(dtype, "getrf");
    if (m == n) {
      return Optional.of(luInPlace(getrf, a.transposed()));
    }
    int space = cusolver.workspace(getrf, m, n, NONE, m);
    return Optional.of(
        new Work(
            Places.scratchBytes(dtype, (long) m * n, space),
            false,
            at -> {
              long copy = at.take((long) m * n);
              blas.copy(at, at.of(a), new Layout.Flags(Layout.TRANSPOSED, leading), m, n, copy, m);
              cusolver.call(getrf, m, n, copy, m, at.take(space), at.of(1, DType.I32), at.status());
              blas.copy(at, copy, new Layout.Flags(Layout.TRANSPOSED, m), n, m, at.of(a), leading);
            }));
  }

  private Work luInPlace(String getrf, Layout a) {
    int n = a.rows();
    int space = cusolver.workspace(getrf, n, n, NONE, a.leading());
    long stripSize = (long) n * Blas.stripWidth(n);
    return new Work(
        Places.scratchBytes(dtype, stripSize, space),
        false,
        at -> {
          long strip = at.take(stripSize);
          blas.transpose(at, a, strip);
          cusolver.call(
              getrf, n, n, at.of(a), a.leading(), at.take(space), at.of(1, DType.I32), at.status());
          blas.transpose(at, a, strip);
        });
  }

  Optional<Work> qr(RoutineCall call) {
    Layout a = Layout.of(call, 0);
    if (!a.isByColumns()) {
      return Optional.empty();
    }
    String geqrf = cusolver.function(dtype, "geqrf");
    int space = cusolver.workspace(geqrf, a.rows(), a.cols(), NONE, a.leading());
    return Optional.of(
        new Work(
            Places.scratchBytes(dtype, space),
            false,
            at ->
                cusolver.call(
                    geqrf,
                    a.rows(),
                    a.cols(),
                    at.of(a),
                    a.leading(),
                    at.of(1, dtype),
                    at.take(space),
                    space,
                    at.status())));
  }

  /** The eigenvectors of {@code Aᵀ} are conj(V), whose adjoint by columns is V by rows. */
  Optional<Work> eigh(RoutineCall call) {
    if (!takesSpectrum(call)) {
      return Optional.empty();
    }
    int n = call.rows(0);
    int wantsVectors = call.operands() > 2 ? 1 : 0;
    String evd = cusolver.function(dtype, dtype.isComplex() ? "heevd" : "syevd");
    int space = cusolver.workspace(evd, wantsVectors, Blas.LOWER, n, NONE, n, NONE);
    return Optional.of(
        new Work(
            Places.scratchBytes(dtype, (long) n * n, space),
            true,
            at -> {
              long copy = transposedCopy(at, call);
              cusolver.call(
                  evd,
                  wantsVectors,
                  Blas.LOWER,
                  n,
                  copy,
                  n,
                  at.of(1, dtype.realType()),
                  at.take(space),
                  space,
                  at.status());
              if (wantsVectors != 0) {
                copyAdjoint(at, copy, Layout.of(call, 2));
              }
            }));
  }

  /** {@code Aᵀ = conj(V)·Σ·Uᵀ}, and {@code Uᵀ} by columns is U by rows. */
  Optional<Work> svd(RoutineCall call) {
    if (!takesSpectrum(call)) {
      return Optional.empty();
    }
    int n = call.rows(0);
    boolean wantsVectors = call.operands() > 2;
    long square = (long) n * n;
    String gesvd = cusolver.function(dtype, "gesvd");
    int space = cusolver.workspace(gesvd, n, n);
    return Optional.of(
        new Work(
            Places.scratchBytes(dtype, square, wantsVectors ? square : 0, space, n),
            true,
            at -> {
              long copy = transposedCopy(at, call);
              byte job = (byte) (wantsVectors ? 'A' : 'N');
              long left = wantsVectors ? at.take(square) : NONE;
              long right = wantsVectors ? at.of(2, dtype) : NONE;
              int leading = wantsVectors ? Layout.of(call, 2).transposed().leading() : n;
              cusolver.call(
                  gesvd,
                  job,
                  job,
                  n,
                  n,
                  copy,
                  n,
                  at.of(1, dtype.realType()),
                  left,
                  n,
                  right,
                  leading,
                  at.take(space),
                  space,
                  at.take(n),
                  at.status());
              if (wantsVectors) {
                copyAdjoint(at, left, Layout.of(call, 3));
              }
            }));
  }

  private static boolean takesSpectrum(RoutineCall call) {
    return Layout.of(call, 0).transposed().flags().isPresent()
        && Layout.of(call, 1).isByColumns()
        && IntStream.range(2, call.operands())
            .allMatch(vectors -> Layout.of(call, vectors).transposed().isByColumns());
  }

  private long transposedCopy(Places at, RoutineCall call) {
    Layout a = Layout.of(call, 0).transposed();
    long copy = at.take((long) a.rows() * a.rows());
    blas.copy(at, at.of(a), a.flags().orElseThrow(), a.rows(), a.rows(), copy, a.rows());
    return copy;
  }

  private void copyAdjoint(Places at, long square, Layout byRows) {
    int n = byRows.rows();
    Layout.Flags adjoint = new Layout.Flags(Layout.ADJOINT, n);
    blas.copy(at, square, adjoint, n, n, at.of(byRows), byRows.transposed().leading());
  }
}
