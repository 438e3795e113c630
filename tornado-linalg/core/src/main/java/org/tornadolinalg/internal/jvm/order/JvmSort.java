package org.tornadolinalg.internal.jvm.order;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Routine;

/** {@link Routine#SORT}: turns entries into integers of the same order, and back. */
public final class JvmSort {
  /** So many keys fit in a NIO buffer. */
  public static final int LONGEST = (1 << 28) - 2;

  private final boolean wide;
  private final boolean floating;
  private final ByteBuffer source;
  private final RadixSort radix;

  /** Whether an entry is NaN or -0, which its key does not give back. */
  private final AtomicBoolean inexact = new AtomicBoolean();

  private JvmSort(Block x, RadixSort radix) {
    DType dtype = x.dtype();
    wide = dtype.byteSize() == Long.BYTES;
    floating = dtype.isFloating();
    source = bytesOf(x);
    this.radix = radix;
  }

  public static long scratchBytes(int count, boolean indices) {
    return RadixSort.scratchBytes(count, indices);
  }

  /** Writes the sorted entries of a contiguous column, or their indices. */
  public static void sort(
      Workers workers, MemorySegment scratch, Block x, Block result, boolean indices) {
    int n = x.rows();
    RadixSort radix = new RadixSort(workers, scratch, n, indices);
    JvmSort sort = new JvmSort(x, radix);
    int pieces = radix.piecesFor(n);
    workers.run(
        pieces,
        (p, _) -> sort.encode(RadixSort.cut(0, n, pieces, p), RadixSort.cut(0, n, pieces, p + 1)));
    radix.sortTogether(0, n);
    ByteBuffer target = bytesOf(result);
    workers.run(
        pieces,
        (p, _) ->
            sort.decode(
                RadixSort.cut(0, n, pieces, p), RadixSort.cut(0, n, pieces, p + 1), target));
    if (!indices && sort.inexact.get()) {
      sort.restoreZerosAndNans(n, target);
    }
  }

  private static ByteBuffer bytesOf(Block column) {
    long size = column.dtype().byteSize();
    return RadixSort.bytes(column.data(), column.offset() * size, column.rows() * size);
  }

  private void encode(int from, int to) {
    boolean exact = true;
    for (int i = from; i < to; i++) {
      long bits = bitsAt(i);
      long key = keyOf(bits);
      exact &= bitsOf(key) == bits && key != nanKey();
      radix.keys.put(i, key);
    }
    for (int i = from; i < Math.min(to, radix.origins.limit()); i++) {
      radix.origins.put(i, i);
    }
    if (!exact && floating) {
      inexact.set(true);
    }
  }

  private void decode(int from, int to, ByteBuffer target) {
    boolean indices = radix.origins.limit() > 0;
    for (int i = from; i < to; i++) {
      if (indices) {
        target.putLong(i * Long.BYTES, radix.origins.get(i));
      } else {
        put(target, i, bitsOf(radix.keys.get(i)));
      }
    }
  }

  /** Copies the zeros and the NaNs, which each count as equal, in their first order. */
  private void restoreZerosAndNans(int n, ByteBuffer target) {
    int zero = firstAtLeast(0, n);
    int nan = firstAtLeast(nanKey(), n);
    for (int i = 0; i < n; i++) {
      long key = keyOf(bitsAt(i));
      if (key == 0) {
        put(target, zero++, bitsAt(i));
      } else if (key == nanKey()) {
        put(target, nan++, bitsAt(i));
      }
    }
  }

  private int firstAtLeast(long key, int n) {
    int i = 0;
    while (i < n && radix.keys.get(i) < key) {
      i++;
    }
    return i;
  }

  /** A floating number's key is its magnitude's bits, with its sign. */
  private long keyOf(long bits) {
    if (!floating) {
      return bits;
    }
    long magnitude = bits & (wide ? Long.MAX_VALUE : Integer.MAX_VALUE);
    long sign = bits >> 63;
    return magnitude >= nanKey() ? nanKey() : (magnitude ^ sign) - sign;
  }

  private long bitsOf(long key) {
    long sign = key >> 63;
    return floating ? ((key ^ sign) - sign) | (sign << (wide ? 63 : 31)) : key;
  }

  /** One more than the key of infinity. */
  private long nanKey() {
    return wide ? 0x7ff0_0000_0000_0001L : 0x7f80_0001L;
  }

  private long bitsAt(int i) {
    return wide ? source.getLong(i * Long.BYTES) : source.getInt(i * Integer.BYTES);
  }

  private void put(ByteBuffer target, int i, long bits) {
    if (wide) {
      target.putLong(i * Long.BYTES, bits);
    } else {
      target.putInt(i * Integer.BYTES, (int) bits);
    }
  }
}
