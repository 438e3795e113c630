package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Block;

/**
 * A {@link Block} of F64 or C128 elements on the heap. Offset and strides count elements, and a
 * complex element is two neighbouring numbers of {@code data}.
 */
@SuppressWarnings("ArrayRecordComponent") // A view: it is meant to share the array.
public record HeapBlock(
    double[] data,
    boolean complex,
    int offset,
    int rows,
    int cols,
    int rowStride,
    int colStride,
    boolean conjugated) {

  Block toBlock() {
    DType dtype = complex ? DType.C128 : DType.F64;
    return new Block(
        MemorySegment.ofArray(data), dtype, offset, rows, cols, rowStride, colStride, conjugated);
  }
}
