package org.tornadolinalg.internal.ops.iterative;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The eigenpairs of the small real symmetric matrix that Lanczos projects an operator to. Jacobi's
 * method finds them on the host, where the matrix's entries are already, and always in double.
 * Unlike the devices' eigensolvers it keeps the digits of small values beside a huge one.
 */
final class RitzPairs {
  /** Convergence is quadratic, and takes about ten. */
  private static final int MAX_SWEEPS = 100;

  private static final double NEGLIGIBLE = 0x1p-60;

  private final double[][] matrix;
  private final double[][] vectors;
  private final int exponent;
  private final int[] order;

  /** Decomposes the leading block of a matrix, and numbers the pairs from the wanted end. */
  RitzPairs(double[][] projection, int size, boolean largestFirst) {
    double largest = 0;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        largest = Math.max(largest, Math.abs(projection[i][j]));
      }
    }
    exponent = Math.getExponent(largest);
    matrix = new double[size][];
    vectors = new double[size][size];
    for (int i = 0; i < size; i++) {
      matrix[i] =
          Arrays.stream(projection[i], 0, size).map(x -> Math.scalb(x, -exponent)).toArray();
      vectors[i][i] = 1;
    }
    boolean rotated = true;
    for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
      rotated = sweep();
    }
    order =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> largestFirst ? -matrix[i][i] : matrix[i][i]))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  double value(int pair) {
    return Math.scalb(matrix[order[pair]][order[pair]], exponent);
  }

  /** Returns the coefficients of a pair's vector in the basis. */
  double[] vector(int pair) {
    return vectors[order[pair]];
  }

  /** Returns the last coefficient, which sets the size of the pair's residual. */
  double lastCoefficient(int pair) {
    return vector(pair)[order.length - 1];
  }

  /** Returns the largest magnitude of a value. */
  double radius() {
    return Math.max(Math.abs(value(0)), Math.abs(value(order.length - 1)));
  }

  private boolean sweep() {
    boolean rotated = false;
    for (int p = 0; p < matrix.length; p++) {
      for (int q = p + 1; q < matrix.length; q++) {
        if (Math.abs(matrix[p][q]) > NEGLIGIBLE) {
          annihilate(p, q);
          rotated = true;
        }
      }
    }
    return rotated;
  }

  private void annihilate(int p, int q) {
    double cotangent = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    double root = Math.sqrt(1 + cotangent * cotangent);
    double tangent = 1 / (cotangent + Math.copySign(root, cotangent));
    double cosine = 1 / Math.sqrt(1 + tangent * tangent);
    double first = matrix[p][p] - tangent * matrix[p][q];
    double second = matrix[q][q] + tangent * matrix[p][q];
    rotate(vectors[p], vectors[q], cosine, tangent * cosine);
    rotate(matrix[p], matrix[q], cosine, tangent * cosine);
    matrix[p][p] = first;
    matrix[q][q] = second;
    matrix[p][q] = 0;
    matrix[q][p] = 0;
    for (int i = 0; i < matrix.length; i++) {
      matrix[i][p] = matrix[p][i];
      matrix[i][q] = matrix[q][i];
    }
  }

  private static void rotate(double[] x, double[] y, double cosine, double sine) {
    for (int i = 0; i < x.length; i++) {
      double old = x[i];
      x[i] = cosine * old - sine * y[i];
      y[i] = sine * old + cosine * y[i];
    }
  }
}
