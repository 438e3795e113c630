package org.tornadolinalg.tests.support;

import java.util.List;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Range;
import org.tornadolinalg.Triangle;

/**
 * Every form that a matrix can have, each made beside its dense value, which the host works out.
 */
public enum Wrapper {
  DENSE,
  TRANSPOSE,
  ADJOINT,
  CONJUGATE,
  /** Every other column of a larger matrix, its rows reversed. */
  STRIDED,
  /** A block of a Hermitian matrix, which no strides describe. */
  WINDOW,
  KRONECKER,
  DIAGONAL,
  DIAGONAL_ADJOINT,
  UPPER,
  LOWER,
  UNIT_UPPER,
  UNIT_LOWER,
  HERMITIAN_UPPER,
  HERMITIAN_LOWER;

  public static final List<Wrapper> ALL = List.of(values());

  /** A matrix on the device, and what it should equal. */
  public record Sample(DeviceMatrix matrix, Host dense) {}

  public boolean isSquare() {
    return compareTo(DIAGONAL) >= 0;
  }

  /** Makes a random matrix. A form that must be square is rows×rows. */
  public Sample sample(Device device, DType dtype, int rows, int cols, long seed) {
    if (this == KRONECKER) {
      int down = smallFactor(rows);
      int across = smallFactor(cols);
      Host a = Host.random(dtype, down, across, seed);
      Sample b = ADJOINT.sample(device, dtype, rows / down, cols / across, seed + 1);
      int height = b.dense.rows();
      int width = b.dense.cols();
      Host product =
          Host.of(
              rows,
              cols,
              (i, j) -> a.get(i / height, j / width).times(b.dense.get(i % height, j % width)));
      return new Sample(Kronecker.of(a.upload(device, dtype), b.matrix), product);
    }
    if (this == WINDOW) {
      Sample whole = HERMITIAN_UPPER.sample(device, dtype, Math.max(rows, cols) + 1, 0, seed);
      return new Sample(
          whole.matrix.block(1, 0, rows, cols),
          Host.of(rows, cols, (i, j) -> whole.dense.get(i + 1, j)));
    }
    return wrap(device, dtype, Host.random(dtype, rows, isSquare() ? rows : cols, seed));
  }

  /**
   * Makes a matrix from the entries of {@code values} that this form stores. Where the type has
   * NaN, that fills the half which must never be read. It is not for WINDOW and KRONECKER.
   */
  public Sample wrap(Device device, DType dtype, Host values) {
    int rows = values.rows();
    int cols = values.cols();
    Complex unread = dtype.isFloating() ? Complex.of(Double.NaN, Double.NaN) : Host.ONE;
    DeviceMatrix matrix =
        switch (this) {
          case DENSE -> values.upload(device, dtype);
          case TRANSPOSE -> values.transpose().upload(device, dtype).transpose();
          case ADJOINT -> values.adjoint().upload(device, dtype).adjoint();
          case CONJUGATE -> values.adjoint().transpose().upload(device, dtype).conj();
          case STRIDED ->
              Host.of(
                      rows,
                      2 * cols + 1,
                      (i, j) -> j % 2 == 1 ? values.get(rows - 1 - i, j / 2) : unread)
                  .upload(device, dtype)
                  .slice(Range.of(rows - 1, -1, -1), Range.of(1, 2 * cols + 1, 2));
          case DIAGONAL ->
              Host.of(rows, 1, (i, _) -> values.get(i, i)).uploadVector(device, dtype).asDiagonal();
          case DIAGONAL_ADJOINT -> DIAGONAL.wrap(device, dtype, values.adjoint()).matrix.adjoint();
          case WINDOW, KRONECKER ->
              throw new IllegalArgumentException(this + " cannot take given values");
          default ->
              half(
                  Host.of(rows, cols, (i, j) -> stores(i, j) ? values.get(i, j) : unread)
                      .upload(device, dtype));
        };
    return new Sample(matrix, Host.of(rows, cols, (i, j) -> entry(values, i, j)));
  }

  private DeviceMatrix half(Dense square) {
    return switch (this) {
      case UPPER -> square.upper();
      case LOWER -> square.lower();
      case UNIT_UPPER -> square.unitUpper();
      case UNIT_LOWER -> square.unitLower();
      case HERMITIAN_UPPER -> square.hermitian();
      default -> square.hermitian(Triangle.LOWER);
    };
  }

  /** Returns whether a matrix of this form takes entry (i, j) from its own memory. */
  public boolean stores(int i, int j) {
    return switch (this) {
      case DIAGONAL, DIAGONAL_ADJOINT -> i == j;
      case UPPER, HERMITIAN_UPPER -> i <= j;
      case LOWER, HERMITIAN_LOWER -> i >= j;
      case UNIT_UPPER -> i < j;
      case UNIT_LOWER -> i > j;
      default -> true;
    };
  }

  private Complex entry(Host values, int i, int j) {
    if (this == HERMITIAN_UPPER || this == HERMITIAN_LOWER) {
      if (i == j) {
        return Complex.of(values.get(i, i).real(), 0);
      }
      return stores(i, j) ? values.get(i, j) : values.get(j, i).conj();
    }
    if (stores(i, j)) {
      return values.get(i, j);
    }
    return i == j ? Host.ONE : Host.ZERO;
  }

  private static int smallFactor(int n) {
    for (int factor = 2; factor <= 5; factor++) {
      if (n > 0 && n % factor == 0) {
        return factor;
      }
    }
    return 1;
  }
}
