package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.internal.spi.Buffer;

/** The buffers and arguments of a launch, as they are collected. */
public final class Binding {
  private final List<Buffer> buffers = new ArrayList<>(4);
  private long[] arguments = new long[16];
  private int count;

  /** A bit for each buffer that belongs to a user's array; the last stands for all later ones. */
  private long ofArrays;

  Binding() {}

  /** Returns the bit that stands for the buffer at a position. */
  static long bit(int position) {
    return 1L << Math.min(position, Long.SIZE - 1);
  }

  Binding buffer(Storage storage) {
    ofArrays |= storage.lease == null ? 0 : bit(buffers.size());
    buffers.add(storage.buffer());
    return this;
  }

  /** Returns whether a launch that writes these buffers changes more than temporaries. */
  boolean changesAnArray(long written) {
    return (ofArrays & written) != 0;
  }

  Binding add(long argument) {
    if (count == arguments.length) {
      arguments = Arrays.copyOf(arguments, 2 * count);
    }
    arguments[count++] = argument;
    return this;
  }

  int argumentCount() {
    return count;
  }

  void replace(int position, long argument) {
    arguments[position] = argument;
  }

  Buffer[] buffers() {
    return buffers.toArray(new Buffer[0]);
  }

  long[] arguments() {
    return Arrays.copyOf(arguments, count);
  }
}
