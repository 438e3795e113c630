package org.tornadolinalg.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.cli.catalogue.Draw;

/** An immutable complex matrix on the host, for expected values. A vector is one column. */
public final class Host {
  /** The entries of a matrix by position. */
  public interface Entries {
    Complex at(int i, int j);
  }

  public static final Complex ZERO = Complex.of(0, 0);
  public static final Complex ONE = Complex.of(1, 0);

  private final ZMatrixRMaj values;

  private Host(ZMatrixRMaj values) {
    this.values = values;
  }

  public static Host of(int rows, int cols, Entries entries) {
    ZMatrixRMaj values = new ZMatrixRMaj(rows, cols);
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < cols; j++) {
        Complex entry = entries.at(i, j);
        values.set(i, j, entry.real(), entry.imag());
      }
    }
    return new Host(values);
  }

  public static Host of(HostArray array) {
    return of(array.rows(), array.cols(), (i, j) -> array.getComplex((long) i * array.cols() + j));
  }

  public static Host of(DeviceArray array) {
    return of(array.toHost());
  }

  public static Host identity(int n) {
    return of(n, n, (i, j) -> i == j ? ONE : ZERO);
  }

  /** Returns numbers that the type holds exactly: parts in (-1, 1), or integers in [-9, 9]. */
  public static Host random(DType dtype, int rows, int cols, long seed) {
    return of(rows, cols, Draw.Entries.random(dtype, rows, cols, seed)::at);
  }

  public int rows() {
    return values.numRows;
  }

  public int cols() {
    return values.numCols;
  }

  public Complex get(int i, int j) {
    return Complex.of(values.getReal(i, j), values.getImag(i, j));
  }

  public Host transpose() {
    return of(cols(), rows(), (i, j) -> get(j, i));
  }

  public Host adjoint() {
    return of(cols(), rows(), (i, j) -> get(j, i).conj());
  }

  /** Returns the Hermitian matrix that has this one's upper half. */
  public Host hermitian() {
    return of(
        rows(),
        cols(),
        (i, j) -> i == j ? Complex.of(get(i, i).real(), 0) : i < j ? get(i, j) : get(j, i).conj());
  }

  public Host minus(Host other) {
    return of(rows(), cols(), (i, j) -> get(i, j).minus(other.get(i, j)));
  }

  public Host times(double factor) {
    return of(
        rows(), cols(), (i, j) -> Complex.of(get(i, j).real() * factor, get(i, j).imag() * factor));
  }

  /** Returns the matrix product, by EJML. */
  public Host times(Host other) {
    ZMatrixRMaj product = new ZMatrixRMaj(rows(), other.cols());
    if (rows() > 0 && cols() > 0 && other.cols() > 0) {
      CommonOps_ZDRM.mult(values, other.values, product);
    }
    return new Host(product);
  }

  /** Returns the diagonal matrix of this column. */
  public Host asDiagonal() {
    return of(rows(), rows(), (i, j) -> i == j ? get(i, 0) : ZERO);
  }

  /** Returns the Frobenius norm, without overflow. */
  public double norm() {
    double largest = 0;
    for (double part : values.data) {
      largest = Math.max(largest, Math.abs(part));
    }
    double sum = 0;
    for (double part : values.data) {
      sum += (part / largest) * (part / largest);
    }
    return largest == 0 ? 0 : largest * Math.sqrt(sum);
  }

  public Dense upload(Device device, DType dtype) {
    Draw.Entries entries = this::get;
    return device.matrix(entries.toHost(dtype, rows(), cols()));
  }

  public DeviceVector uploadVector(Device device, DType dtype) {
    Draw.Entries flat = (n, _) -> get(n / cols(), n % cols());
    return device.vector(flat.toHost(dtype, rows() * cols()));
  }

  /**
   * Returns the largest difference over the largest finite expected value, this being the expected.
   * NaN and infinity must match in place.
   */
  public double errorOf(Host actual) {
    assertThat(new int[] {actual.rows(), actual.cols()})
        .as("shape")
        .containsExactly(rows(), cols());
    double largest = 0;
    double error = 0;
    for (int n = 0; n < 2 * rows() * cols(); n++) {
      double expected = values.data[n];
      double found = actual.values.data[n];
      if (Double.isFinite(expected) && Double.isFinite(found)) {
        largest = Math.max(largest, Math.abs(expected));
        error = Math.max(error, Math.abs(expected - found));
      } else if (Double.compare(expected, found) != 0) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return largest == 0 ? error : error / largest;
  }

  /**
   * Asserts that an array equals this one within so many epsilons of its type; integers exactly.
   */
  public void assertMatches(String what, DeviceArray actual, double epsilons) {
    double tolerance = actual.dtype().isFloating() ? epsilons * actual.dtype().epsilon() : 0;
    assertThat(errorOf(of(actual))).as("%s gave %s", what, actual).isLessThanOrEqualTo(tolerance);
  }
}
