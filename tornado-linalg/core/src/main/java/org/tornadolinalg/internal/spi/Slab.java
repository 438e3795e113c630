package org.tornadolinalg.internal.spi;

/** Untyped device memory, of which arrays take ranges. */
public interface Slab {
  /** Returns the memory to the system. */
  void free();
}
