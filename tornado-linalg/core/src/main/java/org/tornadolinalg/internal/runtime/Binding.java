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

  Binding() {}

  Binding buffer(Buffer buffer) {
    buffers.add(buffer);
    return this;
  }

  Binding add(long argument) {
    if (count == arguments.length) {
      arguments = Arrays.copyOf(arguments, 2 * count);
    }
    arguments[count++] = argument;
    return this;
  }

  Buffer[] buffers() {
    return buffers.toArray(new Buffer[0]);
  }

  long[] arguments() {
    return Arrays.copyOf(arguments, count);
  }
}
