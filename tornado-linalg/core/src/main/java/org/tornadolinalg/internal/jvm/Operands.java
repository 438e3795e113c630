package org.tornadolinalg.internal.jvm;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.RoutineCall;

/** The operands of one launch, in host memory; with no buffers, only their shapes. */
final class Operands {
  private final Buffer[] buffers;
  private final RoutineCall call;
  private final DType dtype;

  Operands(Buffer[] buffers, RoutineCall call, DType dtype) {
    this.buffers = buffers;
    this.call = call;
    this.dtype = dtype;
  }

  MemorySegment memory(int i) {
    return buffers.length == 0 ? MemorySegment.NULL : OffHeapSlab.memory(buffers[i]);
  }

  Block block(int i) {
    return block(i, dtype);
  }

  Block block(int i, DType type) {
    return new Block(
        memory(i),
        type,
        call.offset(i),
        call.rows(i),
        call.cols(i),
        call.rowStride(i),
        call.colStride(i),
        call.isConjugated(i));
  }

  Block reals(int i) {
    return block(i, dtype.realType());
  }

  @Nullable Block blockIfGiven(int i) {
    return i < call.operands() ? block(i) : null;
  }

  /** Returns the entries of an {@code I32} vector that has no gaps. */
  IntBuffer integers(int i) {
    MemorySegment entries = memory(i).asSlice((long) call.offset(i) * Integer.BYTES);
    return entries.asByteBuffer().order(ByteOrder.nativeOrder()).asIntBuffer();
  }
}
