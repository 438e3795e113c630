package org.tornadolinalg.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

/** Stores numbers in a {@link HostArray}, by flat index. */
final class Elements {
  private Elements() {}

  /** Stores into a floating array; a real one ignores {@code imaginary}. */
  static void set(HostArray array, long index, double real, double imaginary) {
    if (array.dtype().isComplex()) {
      setNumber(array, 2 * index, real);
      setNumber(array, 2 * index + 1, imaginary);
    } else {
      setNumber(array, index, real);
    }
  }

  private static void setNumber(HostArray array, long index, double value) {
    if (array.dtype().realType() == DType.F32) {
      array.data().setAtIndex(JAVA_FLOAT_UNALIGNED, index, (float) value);
    } else {
      array.data().setAtIndex(JAVA_DOUBLE_UNALIGNED, index, value);
    }
  }

  /**
   * Stores into an integer or {@code BOOL} array.
   *
   * @throws NumberFormatException with the rest of a sentence that starts with the value
   */
  static void setInteger(HostArray array, long index, long value) {
    DType type = array.dtype();
    if (type == DType.I64) {
      array.data().setAtIndex(JAVA_LONG_UNALIGNED, index, value);
    } else if (type == DType.I32 && value == (int) value) {
      array.data().setAtIndex(JAVA_INT_UNALIGNED, index, (int) value);
    } else if (type == DType.BOOL && (value == 0 || value == 1)) {
      array.data().set(JAVA_BYTE, index, (byte) value);
    } else {
      throw new NumberFormatException("is past the range of " + type);
    }
  }
}
