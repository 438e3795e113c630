package org.tornadolinalg.spark;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.Linalg;

/** A matrix of doubles on the heap, row after row. It is no record, since Kryo cannot send one. */
final class Table implements Serializable {
  private static final long serialVersionUID = 1;

  private final int rows;
  private final int cols;
  private final double[] values;

  /** The array may be longer than the matrix. */
  Table(int rows, int cols, double[] values) {
    this.rows = rows;
    this.cols = cols;
    this.values = values;
  }

  static Table zeros(int rows, int cols) {
    return new Table(rows, cols, new double[Math.multiplyExact(rows, cols)]);
  }

  static Table of(DeviceMatrix matrix) {
    if (matrix.dtype() == DType.F64) {
      return new Table(matrix.rows(), matrix.cols(), matrix.toFlatDoubleArray());
    }
    try (DeviceMatrix doubles = Linalg.convert(matrix, DType.F64)) {
      return of(doubles);
    }
  }

  Dense upload(Device device) {
    MemorySegment used = MemorySegment.ofArray(values).asSlice(0, 8L * rows * cols);
    return device.matrix(HostArray.wrap(DType.F64, used, rows, cols));
  }

  int rows() {
    return rows;
  }

  int cols() {
    return cols;
  }

  double[] values() {
    return values;
  }

  double get(int i, int j) {
    return values[i * cols + j];
  }

  void set(int i, int j, double value) {
    values[i * cols + j] = value;
  }

  /** Adds a table of the same shape to this one. */
  void add(Table other) {
    for (int n = 0; n < rows * cols; n++) {
      values[n] += other.values[n];
    }
  }
}
