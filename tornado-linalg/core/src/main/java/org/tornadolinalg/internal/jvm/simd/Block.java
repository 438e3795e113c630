package org.tornadolinalg.internal.jvm.simd;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;

/**
 * A strided matrix in off-heap memory, as the routines take it. Element (i, j) is element {@code
 * offset + i * rowStride + j * colStride} of {@code data}, conjugated if the flag says so; a
 * complex element is two numbers. Strides may be negative.
 */
public record Block(
    MemorySegment data,
    DType dtype,
    int offset,
    int rows,
    int cols,
    int rowStride,
    int colStride,
    boolean conjugated) {}
