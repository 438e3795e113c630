package org.tornadolinalg.internal.jvm.loops;

/**
 * A place in a loop's code: number {@code start} of the array or the native segment in a variable.
 */
record Memory(int slot, boolean isNative, Index start) {
  Memory at(Index position) {
    return new Memory(slot, isNative, position);
  }

  Memory plus(Index offset) {
    return new Memory(slot, isNative, start.plus(offset));
  }

  Memory plus(int offset) {
    return new Memory(slot, isNative, start.plus(offset));
  }
}
