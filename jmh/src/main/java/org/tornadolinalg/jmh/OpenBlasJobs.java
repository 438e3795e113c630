package org.tornadolinalg.jmh;

import static org.bytedeco.openblas.global.openblas.CblasColMajor;
import static org.bytedeco.openblas.global.openblas.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas.CblasTrans;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.global.openblas;
import org.tornadolinalg.DType;

/**
 * OpenBLAS's side of a problem. Operands are in native memory, in the layout it prefers, and
 * results are allocated beforehand. Where LAPACK overwrites its input, the copy is timed.
 */
final class OpenBlasJobs {
  private static final byte THIN = 'S';
  private static final byte LOWER = 'L';
  private static final byte VECTORS = 'V';

  private final List<Pointer> held = new ArrayList<>();
  private final Input left;
  private final Input right;
  private final int m;
  private final int n;

  private OpenBlasJobs(Problem problem) {
    left = problem.first();
    right = problem.last();
    m = left.rows();
    n = left.cols();
  }

  static Job of(Problem problem) {
    OpenBlasJobs jobs = new OpenBlasJobs(problem);
    boolean single = problem.dtype() == DType.F32;
    return switch (problem.operation()) {
      case MATMUL -> single ? jobs.singleProduct() : jobs.product();
      case PINV -> single ? jobs.singlePinv() : jobs.pinv();
      case CHOLESKY -> jobs.cholesky();
      case SOLVE -> jobs.solve();
      case QR -> jobs.qr();
      case EIGH -> jobs.eigh();
      case SUM -> jobs.sum();
      default -> throw new IllegalArgumentException("no OpenBLAS form of " + problem.operation());
    };
  }

  private Job product() {
    DoublePointer a = hold(new DoublePointer(left.values()));
    DoublePointer b = hold(new DoublePointer(right.values()));
    DoublePointer c = doubles(a.capacity());
    DoublePointer one = hold(new DoublePointer(new double[] {1, 0}));
    DoublePointer zero = hold(new DoublePointer(new double[] {0, 0}));
    int ta = left.isTransposed() ? CblasTrans : CblasNoTrans;
    int tb = right.isTransposed() ? CblasTrans : CblasNoTrans;
    return job(
        left.dtype() == DType.C128
            ? () ->
                openblas.cblas_zgemm(CblasRowMajor, ta, tb, n, n, n, one, a, n, b, n, zero, c, n)
            : () -> openblas.cblas_dgemm(CblasRowMajor, ta, tb, n, n, n, 1, a, n, b, n, 0, c, n),
        () -> read(c));
  }

  private Job singleProduct() {
    FloatPointer a = hold(new FloatPointer(left.floats()));
    FloatPointer b = hold(new FloatPointer(right.floats()));
    FloatPointer c = floats(a.capacity());
    return job(
        () ->
            openblas.cblas_sgemm(
                CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n),
        () -> read(c));
  }

  /** For m ≥ n. U Σ⁺ Vᵀ, stored by columns, is the pseudo-inverse stored by rows. */
  private Job pinv() {
    DoublePointer a = byColumns();
    DoublePointer work = doubles(a.capacity());
    DoublePointer s = doubles(n);
    DoublePointer u = doubles(a.capacity());
    DoublePointer vt = doubles((long) n * n);
    return job(
        () -> {
          work.put(a);
          check(openblas.LAPACKE_dgesdd(LAPACK_COL_MAJOR, THIN, m, n, work, m, s, u, m, vt, n));
          int rank = 0;
          for (; rank < n && s.get(rank) > m * Math.ulp(1.0) * s.get(0); rank++) {
            openblas.cblas_dscal(m, 1 / s.get(rank), u.position((long) rank * m), 1);
          }
          u.position(0);
          openblas.cblas_dgemm(
              CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, rank, 1, u, m, vt, n, 0, work, m);
        },
        () -> read(work));
  }

  /** For a square matrix, whose rows LAPACK takes for columns: pinv(Aᵀ) = pinv(A)ᵀ. */
  private Job singlePinv() {
    FloatPointer a = hold(new FloatPointer(left.floats()));
    FloatPointer work = floats(a.capacity());
    FloatPointer s = floats(n);
    FloatPointer u = floats(a.capacity());
    FloatPointer vt = floats(a.capacity());
    return job(
        () -> {
          work.put(a);
          check(openblas.LAPACKE_sgesdd(LAPACK_COL_MAJOR, THIN, n, n, work, n, s, u, n, vt, n));
          int rank = 0;
          for (; rank < n && s.get(rank) > n * Math.ulp(1f) * s.get(0); rank++) {
            openblas.cblas_sscal(n, 1 / s.get(rank), u.position((long) rank * n), 1);
          }
          u.position(0);
          openblas.cblas_sgemm(
              CblasColMajor, CblasTrans, CblasTrans, n, n, rank, 1, vt, n, u, n, 0, work, n);
        },
        () -> read(work));
  }

  private Job cholesky() {
    DoublePointer a = byColumns();
    DoublePointer work = doubles(a.capacity());
    return job(
        () -> check(openblas.LAPACKE_dpotrf(LAPACK_COL_MAJOR, LOWER, n, work.put(a), n)),
        () -> {
          double[] lower = transpose(read(work), n, n);
          for (int i = 0; i < n; i++) {
            Arrays.fill(lower, i * n + i + 1, (i + 1) * n, 0);
          }
          return lower;
        });
  }

  private Job solve() {
    DoublePointer a = byColumns();
    DoublePointer b = hold(new DoublePointer(right.values()));
    DoublePointer work = doubles(a.capacity());
    DoublePointer x = doubles(n);
    IntPointer pivots = hold(new IntPointer((long) n));
    return job(
        () ->
            check(
                openblas.LAPACKE_dgesv(
                    LAPACK_COL_MAJOR, n, 1, work.put(a), n, pivots, x.put(b), n)),
        () -> read(x));
  }

  private Job qr() {
    DoublePointer a = byColumns();
    DoublePointer work = doubles(a.capacity());
    DoublePointer tau = doubles(n);
    return job(
        () -> {
          check(openblas.LAPACKE_dgeqrf(LAPACK_COL_MAJOR, m, n, work.put(a), m, tau));
          check(openblas.LAPACKE_dorgqr(LAPACK_COL_MAJOR, m, n, n, work, m, tau));
        },
        () -> transpose(read(work), n, m));
  }

  private Job eigh() {
    DoublePointer a = byColumns();
    DoublePointer work = doubles(a.capacity());
    DoublePointer values = doubles(n);
    return job(
        () ->
            check(
                openblas.LAPACKE_dsyevd(
                    LAPACK_COL_MAJOR, VECTORS, LOWER, n, work.put(a), n, values)),
        () -> read(values));
  }

  /** BLAS has only a sum of magnitudes, which is the sum, since the entries are positive. */
  private Job sum() {
    DoublePointer x = hold(new DoublePointer(left.values()));
    double[] sum = new double[1];
    return job(() -> sum[0] = openblas.cblas_dasum(m, x, 1), sum::clone);
  }

  private Job job(Runnable work, Supplier<double[]> result) {
    return new Job(
        () -> {
          work.run();
          return held;
        },
        () -> {
          work.run();
          return result.get();
        },
        () -> held.forEach(Pointer::close));
  }

  private <P extends Pointer> P hold(P pointer) {
    held.add(pointer);
    return pointer;
  }

  private DoublePointer doubles(long count) {
    return hold(new DoublePointer(count));
  }

  private FloatPointer floats(long count) {
    return hold(new FloatPointer(count));
  }

  private DoublePointer byColumns() {
    return hold(new DoublePointer(transpose(left.values(), m, n)));
  }

  private static double[] transpose(double[] values, int rows, int cols) {
    double[] result = new double[values.length];
    Arrays.setAll(result, k -> values[k % rows * cols + k / rows]);
    return result;
  }

  private static double[] read(DoublePointer pointer) {
    double[] values = new double[(int) pointer.capacity()];
    pointer.get(values);
    return values;
  }

  private static double[] read(FloatPointer pointer) {
    float[] values = new float[(int) pointer.capacity()];
    pointer.get(values);
    return Answers.widen(values);
  }

  private static void check(int info) {
    if (info != 0) {
      throw new IllegalStateException("LAPACK failed with info " + info);
    }
  }
}
