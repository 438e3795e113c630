import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Linalg;

/** Seeded arrays of one element type, the same on every device. */
record Inputs(Device device, DType dtype) {
  DeviceVector vector(int length) {
    return device.randomVector(dtype, length, length);
  }

  Dense matrix(int rows, int cols) {
    return device.randomMatrix(dtype, rows, cols, 1000L * rows + cols);
  }

  /** Returns a matrix with a heavy diagonal, so that either triangle gives a definite one. */
  Dense dominant(int n) {
    Dense a = matrix(n, n);
    Linalg.copy(device.fullVector(dtype, n, 2 * n), a.diagonal());
    return a;
  }
}
