package org.tornadolinalg.tornadovm;

import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.tornadovm.internal.NativeArrays;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Copies between device arrays and the host side of TornadoVM's {@code FloatArray}, {@code
 * DoubleArray}, {@code IntArray} and {@code LongArray}. Matrices are row-major, and complex numbers
 * interleaved. To stay on the device, use {@link GraphTasks}.
 */
public final class TornadoArrays {
  private TornadoArrays() {}

  /** Uploads an array as a vector of its own real type. */
  public static DeviceVector vector(Device device, TornadoNativeArray values) {
    return device.vector(asHostArray(NativeArrays.typeOf(values), values, values.getSize()));
  }

  /** Uploads an array as a matrix of its own real type. */
  public static Dense matrix(Device device, int rows, int cols, TornadoNativeArray values) {
    return device.matrix(asHostArray(NativeArrays.typeOf(values), values, rows, cols));
  }

  /**
   * Downloads into an array of the same real type and size, and returns that.
   *
   * @throws InvalidArgumentException if the types differ
   * @throws org.tornadolinalg.ShapeException if the sizes differ
   */
  public static <T extends TornadoNativeArray> T copy(DeviceArray source, T target) {
    source.copyTo(asHostArray(source.dtype(), target, source.shape()).data());
    return target;
  }

  /**
   * Returns a view of an array's host side, of its own type or the complex type with such parts.
   */
  public static HostArray asHostArray(DType dtype, TornadoNativeArray values, int... shape) {
    if (NativeArrays.typeOf(values) != dtype.realType()) {
      throw new InvalidArgumentException(
          "a %s does not hold %s; convert the array first"
              .formatted(values.getClass().getSimpleName(), dtype));
    }
    return HostArray.wrap(dtype, values.getSegment(), shape);
  }
}
