package org.tornadolinalg;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tornadolinalg.internal.calls.BatchCalls;
import org.tornadolinalg.internal.calls.Calls;
import org.tornadolinalg.internal.calls.JavaArrays;
import org.tornadolinalg.internal.calls.Origin;
import org.tornadolinalg.internal.calls.Preview;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * A scalar, vector, matrix or batch on a device. Its data reaches the host only through the methods
 * whose names say so, and each of those waits for the device.
 *
 * <p>An array that an operation returns owns its memory. A view or wrapper shares another's:
 * writing to one changes the other, closing it leaves the other alone, and it is closed once the
 * other is. But a view that {@link Scope#keep} passes out alone takes over the memory.
 */
public abstract sealed class DeviceArray implements AutoCloseable
    permits DeviceMatrix, DeviceVector, DeviceScalar, MatrixBatch {
  final Operand operand;
  final Origin origin;

  DeviceArray(Origin origin, Operand operand) {
    this.origin = origin;
    this.operand = operand;
  }

  /** Returns the device that it lives on. */
  public final Device device() {
    return origin.device;
  }

  /** Returns the element type. */
  public final DType dtype() {
    return operand.dtype();
  }

  /**
   * Returns the dimensions: none for a scalar, one for a vector, two for a matrix, three for a
   * batch.
   */
  public abstract int[] shape();

  /** Returns the number of elements, stored or not. */
  public final long size() {
    return this instanceof MatrixBatch batch ? batch.count() * operand.size() : operand.size();
  }

  /**
   * Downloads the elements, a structured matrix as its dense copy.
   *
   * @throws LinalgException if the Java heap has no room for them, as every download to it does
   */
  public final HostArray toHost() {
    return toHeap("toHost", host -> host);
  }

  final <T> T toJava(Function<HostArray, T> conversion) {
    return toHeap("download", conversion);
  }

  private <T> T toHeap(String operation, Function<HostArray, T> conversion) {
    try {
      return Calls.named(operation, () -> conversion.apply(fetch(operation)));
    } catch (OutOfMemoryError e) {
      // All that the download allocated is garbage by now, so the caller can go on.
      throw new LinalgException(
          "%s: the Java heap, of %d MiB, has no room for %s; raise -Xmx, download it in blocks, or copyTo memory off the heap"
              .formatted(operation, Runtime.getRuntime().maxMemory() >> 20, this),
          e);
    }
  }

  private HostArray fetch(String operation) {
    return Calls.runWithBatches(
        operation,
        List.of(this),
        _ -> {
          HostArray host = HostArray.zeros(dtype(), shape());
          download(host.data());
          return host;
        });
  }

  /**
   * Downloads the elements into memory of exactly their size, laid out as in a {@link HostArray}.
   *
   * @throws ShapeException if the segment has another size
   */
  public final void copyTo(MemorySegment target) {
    HostArray checked = Calls.named("copyTo", () -> HostArray.wrap(dtype(), target, shape()));
    if (target.isReadOnly()) {
      throw new InvalidArgumentException("copyTo: the segment is read-only");
    }
    Calls.runWithBatches(
        "copyTo",
        List.of(this),
        _ -> {
          download(checked.data());
          return true;
        });
  }

  private void download(MemorySegment target) {
    Operand entries = BatchCalls.entries(this);
    Strided plain =
        entries instanceof Strided x && x.isContiguous() && !x.conjugate()
            ? x
            : Copies.dense(entries, dtype());
    operand.engine().download(plain, target);
  }

  /**
   * Downloads the elements of a real array, row after row.
   *
   * @throws InexactConversionException if the array is complex, or holds an {@code I64} that no
   *     double equals
   */
  public final double[] toFlatDoubleArray() {
    return toJava(JavaArrays::doubles);
  }

  /** Downloads the elements of a real array, row after row, rounded to float. */
  public final float[] toFlatFloatArray() {
    return toJava(JavaArrays::floats);
  }

  /**
   * Downloads the elements, row after row.
   *
   * @throws InexactConversionException if one is not an int
   */
  public final int[] toFlatIntArray() {
    return toJava(JavaArrays::ints);
  }

  /**
   * Downloads the elements, row after row.
   *
   * @throws InexactConversionException if one is not a long
   */
  public final long[] toFlatLongArray() {
    return toJava(JavaArrays::longs);
  }

  /**
   * Downloads the elements, row after row.
   *
   * @throws InexactConversionException if one is neither 0 nor 1
   */
  public final boolean[] toFlatBooleanArray() {
    return toJava(JavaArrays::booleans);
  }

  /**
   * Downloads the elements of an array of any type, row after row.
   *
   * @throws InexactConversionException if one is an {@code I64} that no double equals
   */
  public final Complex[] toFlatComplexArray() {
    return toJava(JavaArrays::complexes);
  }

  /** Downloads the corners of the data, and returns them as text under {@link #toString}. */
  public final String preview() {
    return this + "\n" + Preview.of(this);
  }

  /** Returns whether it, an array that it views, its scope or its device has been closed. */
  public final boolean isClosed() {
    return origin.isClosed();
  }

  /** Frees the memory that it owns, after any operation in progress. Closing again does nothing. */
  @Override
  public final void close() {
    origin.device.engine.locked(origin::close);
  }

  /** Returns the class, element type, shape and device. It downloads nothing. */
  @Override
  public final String toString() {
    String dimensions =
        Arrays.stream(shape()).mapToObj(Integer::toString).collect(Collectors.joining("×"));
    return (getClass().getSimpleName() + " " + dtype() + " " + dimensions).strip()
        + " on "
        + device().name()
        + (isClosed() ? " (closed)" : "");
  }

  /** Returns the origin of a view of this array. */
  final Origin view() {
    Calls.checkOpen("a view", this);
    return new Origin(List.of(origin));
  }
}
