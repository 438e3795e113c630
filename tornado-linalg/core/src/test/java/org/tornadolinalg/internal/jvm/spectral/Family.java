package org.tornadolinalg.internal.jvm.spectral;

import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

/** Kinds of square matrix that are hard on one stage or another of a spectral decomposition. */
enum Family {
  RANDOM,
  ZERO,
  ONES,
  DIAGONAL,
  PERMUTATION,
  SPARSE,
  LOW_RANK,
  REPEATED,
  CLUSTERED,
  GEOMETRIC,
  GRADED_DOWN,
  GRADED_UP,
  SCATTERED_EXPONENTS,
  BAND,
  BAND_GRADED_DOWN,
  BAND_GRADED_UP,
  BAND_WITH_ZEROS,
  BAND_SCATTERED_EXPONENTS,
  ZERO_DIAGONAL,
  TOEPLITZ,
  WEAKLY_COUPLED,
  WILKINSON,
  GLUED_WILKINSON;

  private interface Entry {
    double at(int i, int j);
  }

  /** Returns a member whose largest entry is 1 or 0. A band is bidiagonal unless Hermitian. */
  ZMatrixRMaj sample(int n, boolean complex, boolean hermitian, Random random) {
    Maker make = new Maker(n, complex, hermitian, random);
    double decades = random.nextBoolean() ? 300 : random.nextDouble(5, 100);
    IntToDoubleFunction grade = i -> Math.pow(10, -decades * i / Math.max(1, n - 1));
    IntToDoubleFunction normal = _ -> random.nextGaussian();
    IntToDoubleFunction scattered = _ -> Math.pow(10, -random.nextDouble(decades * 1.08));
    IntToDoubleFunction holed = _ -> random.nextInt(4) == 0 ? 0 : random.nextGaussian();
    double small = Math.pow(10, -random.nextDouble(4, 17));
    ZMatrixRMaj a =
        switch (this) {
          case RANDOM -> make.dense((_, _) -> random.nextGaussian());
          case ZERO -> make.dense((_, _) -> 0);
          case ONES -> new Maker(n, false, hermitian, random).dense((_, _) -> 1);
          case DIAGONAL -> make.band(holed, _ -> 0);
          case PERMUTATION -> make.dense((i, j) -> i + j == n - 1 ? 1 : 0);
          case SPARSE -> make.dense((_, _) -> random.nextInt(n) == 0 ? 1 : 0);
          case LOW_RANK -> make.withValues(i -> i < n / 2 ? random.nextGaussian() : 0);
          case REPEATED -> make.withValues(i -> i % 3 - 1.5);
          case CLUSTERED -> make.withValues(i -> 1 + i % 2 + small * random.nextDouble());
          case GEOMETRIC -> make.withValues(i -> Math.pow(10, -18.0 * i / n));
          case GRADED_DOWN ->
              make.dense((i, j) -> random.nextGaussian() * grade.applyAsDouble((i + j) / 2));
          case GRADED_UP ->
              make.dense(
                  (i, j) -> random.nextGaussian() * grade.applyAsDouble(n - 1 - (i + j) / 2));
          case SCATTERED_EXPONENTS -> make.dense((i, _) -> scattered.applyAsDouble(i));
          case BAND -> make.band(normal, normal);
          case BAND_GRADED_DOWN -> make.band(grade, grade);
          case BAND_GRADED_UP ->
              make.band(i -> grade.applyAsDouble(n - 1 - i), i -> grade.applyAsDouble(n - 1 - i));
          case BAND_WITH_ZEROS -> make.band(holed, holed);
          case BAND_SCATTERED_EXPONENTS -> make.band(scattered, scattered);
          case ZERO_DIAGONAL -> make.band(_ -> 0, _ -> 1);
          case TOEPLITZ -> make.band(_ -> 1, _ -> 1);
          case WEAKLY_COUPLED -> make.band(_ -> 1, _ -> small);
          case WILKINSON -> make.band(i -> Math.abs(i - (n - 1) / 2.0), _ -> 1);
          case GLUED_WILKINSON ->
              make.band(i -> Math.abs(i % 21 - 10), i -> i % 21 == 20 ? small : 1);
        };
    double largest = 0;
    for (double part : a.data) {
      largest = Math.max(largest, Math.abs(part));
    }
    for (int i = 0; largest > 0 && i < a.data.length; i++) {
      a.data[i] /= largest;
    }
    return a;
  }

  private record Maker(int n, boolean complex, boolean hermitian, Random random) {
    /** Complex entries get a random phase. */
    ZMatrixRMaj dense(Entry entry) {
      ZMatrixRMaj a = new ZMatrixRMaj(n, n);
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
          double angle = complex && !(hermitian && i == j) ? random.nextDouble(2 * Math.PI) : 0;
          double size = entry.at(i, j);
          a.set(i, j, size * Math.cos(angle), size * Math.sin(angle));
        }
      }
      return mirrored(a);
    }

    ZMatrixRMaj band(IntToDoubleFunction diagonal, IntToDoubleFunction above) {
      return dense(
          (i, j) -> j == i ? diagonal.applyAsDouble(i) : j == i + 1 ? above.applyAsDouble(i) : 0);
    }

    /** Hides a diagonal behind a few dense reflections. */
    ZMatrixRMaj withValues(IntToDoubleFunction values) {
      ZMatrixRMaj a = band(values, _ -> 0);
      for (int round = 0; round < 3; round++) {
        ZMatrixRMaj v = direction();
        a = reflectAndAdjoin(reflectAndAdjoin(a, v), hermitian ? v : direction());
      }
      return mirrored(a);
    }

    private ZMatrixRMaj direction() {
      ZMatrixRMaj v = new ZMatrixRMaj(n, 1);
      for (int i = 0; i < n; i++) {
        v.set(i, 0, random.nextGaussian(), complex ? random.nextGaussian() : 0);
      }
      return v;
    }

    private ZMatrixRMaj reflectAndAdjoin(ZMatrixRMaj a, ZMatrixRMaj v) {
      double square = 0;
      for (double part : v.data) {
        square += part * part;
      }
      ZMatrixRMaj weights = new ZMatrixRMaj(1, n);
      CommonOps_ZDRM.multTransA(v, a, weights);
      CommonOps_ZDRM.multAdd(-2 / square, 0, v, weights, a);
      return CommonOps_ZDRM.transposeConjugate(a, null);
    }

    private ZMatrixRMaj mirrored(ZMatrixRMaj a) {
      for (int i = 0; hermitian && i < n; i++) {
        a.setImag(i, i, 0);
        for (int j = 0; j < i; j++) {
          a.set(i, j, a.getReal(j, i), -a.getImag(j, i));
        }
      }
      return a;
    }
  }
}
