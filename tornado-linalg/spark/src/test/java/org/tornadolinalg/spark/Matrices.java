package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.ejml.simple.SimpleMatrix;
import org.ejml.simple.SimpleOperations.ElementOpReal;
import org.tornadolinalg.DeviceArray;

/** Inputs, and comparisons with EJML's results. */
final class Matrices {
  private Matrices() {}

  static SimpleMatrix normal(int rows, int cols, long seed) {
    Random random = new Random(seed);
    return new SimpleMatrix(rows, cols)
        .elementOp((ElementOpReal) (_, _, _) -> random.nextGaussian());
  }

  /** Returns a matrix whose singular values fall evenly, by the given factor in all. */
  static SimpleMatrix conditioned(int rows, int cols, double condition, long seed) {
    double[] values = new double[cols];
    for (int j = 0; j < cols; j++) {
      values[j] = Math.pow(condition, -j / (cols - 1.0));
    }
    SimpleMatrix rotation = normal(cols, cols, seed + 1).svd().getU();
    return normal(rows, cols, seed).mult(SimpleMatrix.diag(values).mult(rotation));
  }

  static SimpleMatrix host(DeviceArray array) {
    int[] shape = array.shape();
    return new SimpleMatrix(
        shape[0], shape.length == 2 ? shape[1] : 1, true, array.toFlatDoubleArray());
  }

  static SimpleMatrix host(Table table) {
    return new SimpleMatrix(table.rows(), table.cols(), true, table.values());
  }

  static SimpleMatrix singularValues(SimpleMatrix a) {
    return new SimpleMatrix(a.svd(true).getSingularValues());
  }

  static SimpleMatrix centred(SimpleMatrix a) {
    SimpleMatrix ones = SimpleMatrix.ones(a.getNumRows(), 1);
    return a.minus(ones.mult(ones.transpose().mult(a).divide(a.getNumRows())));
  }

  /** The error is relative to the largest expected entry. */
  static void assertClose(SimpleMatrix actual, SimpleMatrix expected, double tolerance) {
    assertThat(new int[] {actual.getNumRows(), actual.getNumCols()})
        .containsExactly(expected.getNumRows(), expected.getNumCols());
    assertThat(actual.hasUncountable()).as("holds NaN or an infinity").isFalse();
    assertThat(actual.minus(expected).elementMaxAbs())
        .isLessThanOrEqualTo(tolerance * expected.elementMaxAbs());
  }

  static void assertClose(DeviceArray actual, SimpleMatrix expected, double tolerance) {
    assertClose(host(actual), expected, tolerance);
  }

  static void assertOrthonormal(SimpleMatrix q) {
    assertClose(q.transpose().mult(q), SimpleMatrix.identity(q.getNumCols()), 1e-13);
  }
}
