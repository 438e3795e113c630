package org.tornadolinalg.internal.ops.iterative;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.tornadolinalg.Complex;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Randoms;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Sizes;

/** The orthonormal vectors of a Krylov space, on the device. Each method takes the lock. */
final class Basis {
  /** A restart goes by blocks of rows, so that it needs no second basis. */
  private static final int ROWS_PER_BLOCK = 1 << 16;

  /** The parts of a vector along some columns, and the norm of what was left. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Expansion(Complex[] parts, double remainder) {
    /** Returns the vector's norm. */
    double length() {
      return Arrays.stream(parts).mapToDouble(Complex::abs).reduce(remainder, Math::hypot);
    }
  }

  private final Run run;
  private final Strided columns;
  private final SplittableRandom seeds;

  Basis(Run run, int capacity, long seed) {
    this.run = run;
    columns = run.vectors(capacity);
    seeds = new SplittableRandom(seed);
  }

  Strided column(int j) {
    return columns.column(j);
  }

  /** Makes column j a random unit vector orthogonal to the earlier ones, which must leave room. */
  void randomize(int j) {
    double remainder = 0;
    while (remainder <= run.problem.dtype().epsilon()) {
      run.perform(() -> Randoms.normal(column(j), seeds.nextLong()));
      remainder = orthogonalize(j).remainder();
    }
    normalize(j, remainder);
  }

  /** Makes column j orthogonal to the earlier ones, by Gram–Schmidt twice, in one host read. */
  Expansion orthogonalize(int j) {
    return orthogonalize(j, 0, j);
  }

  /** Makes column j orthogonal to a range of other columns. */
  Expansion orthogonalize(int j, int from, int to) {
    int count = to - from;
    HostArray host =
        run.compute(
            () -> {
              Strided numbers = columns.engine().vector(columns.dtype(), count + 1L);
              if (count > 0) {
                Strided others = columns.columnRange(from, to);
                Strided first = Vectors.projectOut(others, column(j));
                Strided second = Vectors.projectOut(others, column(j));
                Vectors.combine(first, 1, 1, second, numbers.rowRange(0, count));
              }
              Copies.write(Vectors.norm(column(j)), numbers.rowRange(count, count + 1));
              return Scalars.read(numbers);
            });
    Complex[] parts = new Complex[count];
    Arrays.setAll(parts, host::getComplex);
    return new Expansion(parts, run.finite(host.getComplex(count).real()));
  }

  void normalize(int j, double norm) {
    run.perform(() -> Vectors.divide(column(j), norm, column(j)));
  }

  void move(int from, int to) {
    run.perform(() -> Copies.write(column(from), column(to)));
  }

  /** Exchanges two columns by way of the last, which is lost. */
  void swap(int first, int second) {
    if (first != second) {
      move(first, columns.cols() - 1);
      move(second, first);
      move(columns.cols() - 1, second);
    }
  }

  /** Replaces the columns from {@code first} on with the vectors of the first Ritz pairs. */
  void rotate(int first, RitzPairs pairs, int count) {
    int size = pairs.vector(0).length;
    double[] coefficients = new double[count * size];
    for (int pair = 0; pair < count; pair++) {
      System.arraycopy(pairs.vector(pair), 0, coefficients, pair * size, size);
    }
    run.perform(
        () -> {
          Engine engine = columns.engine();
          Strided rotation = upload(coefficients).reshaped(count, size).transposed();
          int height = Math.min(columns.rows(), ROWS_PER_BLOCK);
          Strided scratch = engine.matrixByColumns(columns.dtype(), height, count);
          for (int block = 0; block < Math.ceilDiv(columns.rows(), height); block++) {
            int row = block * height;
            int rows = Math.min(height, columns.rows() - row);
            Strided rotated = scratch.rowRange(0, rows);
            Gemm.update(1, columns.part(row, first, rows, size), rotation, 0, rotated);
            Copies.write(rotated, columns.part(row, first, rows, count));
          }
        });
  }

  /** Returns a temporary vector of the basis's real type. The lock must be held. */
  Strided upload(double[] values) {
    return Vectors.upload(columns.engine(), columns.dtype().realType(), values);
  }

  /** Writes a combination of the first columns. */
  void combine(Complex[] coefficients, Strided out) {
    int parts = Sizes.parts(columns.dtype());
    double[] numbers = new double[parts * coefficients.length];
    Arrays.setAll(
        numbers, n -> n % parts == 0 ? coefficients[n / parts].real() : coefficients[n / 2].imag());
    run.perform(
        () -> {
          Strided weights = Vectors.upload(columns.engine(), columns.dtype(), numbers);
          Gemm.update(1, columns.columnRange(0, coefficients.length), weights, 0, out);
        });
  }
}
