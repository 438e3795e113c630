package org.tornadolinalg.spark;

import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.HostSparse;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Sparse;
import org.tornadolinalg.Triangle;
import org.tornadolinalg.Triangular;

/** A copy of a driver's matrix that tasks can be sent, with the structure that saves them work. */
sealed interface LocalMatrix extends Serializable {
  DeviceMatrix upload(Device device);

  static LocalMatrix of(DeviceMatrix matrix) {
    if (matrix.dtype().isComplex()) {
      throw new InvalidArgumentException(
          "Spark's vectors are real, so a tall matrix cannot be multiplied by " + matrix);
    }
    return switch (matrix) {
      case Diagonal diagonal -> new OfDiagonal(Table.of(diagonal.diagonal().asRow()));
      case Triangular half -> new OfTriangle(Table.of(half), half.triangle());
      case Kronecker product ->
          new OfFactors(product.factors().stream().map(LocalMatrix::of).toList());
      case Sparse sparse -> OfStored.of(sparse.toHostSparse());
      default -> new OfEntries(Table.of(matrix));
    };
  }

  record OfEntries(Table entries) implements LocalMatrix {
    @Override
    public DeviceMatrix upload(Device device) {
      return entries.upload(device);
    }
  }

  record OfDiagonal(Table row) implements LocalMatrix {
    @Override
    public DeviceMatrix upload(Device device) {
      return row.upload(device).row(0).asDiagonal();
    }
  }

  record OfTriangle(Table entries, Triangle half) implements LocalMatrix {
    @Override
    public DeviceMatrix upload(Device device) {
      DeviceMatrix square = entries.upload(device);
      return half == Triangle.UPPER ? square.upper() : square.lower();
    }
  }

  /** The stored entries of a sparse matrix, and where each stands. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and nothing writes to them.
  record OfStored(int rows, int cols, int[] i, int[] j, double[] values) implements LocalMatrix {
    static OfStored of(HostSparse sparse) {
      int count = sparse.storedEntries();
      int[] i = new int[count];
      IntBuffer starts = sparse.rowStarts();
      for (int row = 0; row < sparse.rows(); row++) {
        Arrays.fill(i, starts.get(row), starts.get(row + 1), row);
      }
      int[] j = new int[count];
      sparse.columnIndices().get(0, j);
      HostArray stored = sparse.values();
      double[] values = new double[count];
      Arrays.setAll(values, n -> stored.getComplex(n).real());
      return new OfStored(sparse.rows(), sparse.cols(), i, j, values);
    }

    @Override
    public DeviceMatrix upload(Device device) {
      return device.sparse(rows, cols, i, j, values);
    }
  }

  record OfFactors(List<LocalMatrix> factors) implements LocalMatrix {
    @Override
    public DeviceMatrix upload(Device device) {
      return Kronecker.of(factors.stream().map(factor -> factor.upload(device)).toList());
    }
  }
}
