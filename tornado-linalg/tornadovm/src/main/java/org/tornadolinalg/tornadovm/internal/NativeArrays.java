package org.tornadolinalg.tornadovm.internal;

import java.lang.constant.ClassDesc;
import org.tornadolinalg.DType;
import org.tornadolinalg.InvalidArgumentException;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** TornadoVM's array class for each real element type. */
public final class NativeArrays {
  private NativeArrays() {}

  static ClassDesc classOf(DType type) {
    Class<? extends TornadoNativeArray> array =
        switch (type) {
          case F32 -> FloatArray.class;
          case F64 -> DoubleArray.class;
          case I32 -> IntArray.class;
          case I64 -> LongArray.class;
          default -> ByteArray.class;
        };
    return ClassDesc.of(array.getName());
  }

  /** Returns the type of an array's numbers; a {@code ByteArray} holds truth values. */
  public static DType typeOf(TornadoNativeArray array) {
    return switch (array) {
      case FloatArray _ -> DType.F32;
      case DoubleArray _ -> DType.F64;
      case IntArray _ -> DType.I32;
      case LongArray _ -> DType.I64;
      case ByteArray _ -> DType.BOOL;
      default ->
          throw new InvalidArgumentException(
              "a "
                  + array.getClass().getSimpleName()
                  + " has no element type here; use a FloatArray, DoubleArray, IntArray or LongArray");
    };
  }

  static TornadoNativeArray create(DType type, int length) {
    return switch (type) {
      case F32 -> new FloatArray(length);
      case F64 -> new DoubleArray(length);
      case I32 -> new IntArray(length);
      case I64 -> new LongArray(length);
      default -> new ByteArray(length);
    };
  }

  /** Stores an integer that the array's type holds exactly. */
  static void setInteger(TornadoNativeArray array, int index, int value) {
    set(array, index, typeOf(array).isFloating() ? Double.doubleToRawLongBits(value) : value);
  }

  /** Stores a number in the kernel tree's encoding. */
  static void set(TornadoNativeArray array, int index, long bits) {
    switch (array) {
      case FloatArray floats -> floats.set(index, (float) Double.longBitsToDouble(bits));
      case DoubleArray doubles -> doubles.set(index, Double.longBitsToDouble(bits));
      case LongArray longs -> longs.set(index, bits);
      default -> ((IntArray) array).set(index, (int) bits);
    }
  }
}
