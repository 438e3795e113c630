package org.tornadolinalg.internal.spi;

/** A range of a slab, in bytes. Its offset and length are multiples of 8. */
public record Buffer(Slab slab, long offset, long bytes) {
  /** Returns whether the two share any byte. */
  public boolean overlaps(Buffer other) {
    return slab.equals(other.slab)
        && offset < other.offset + other.bytes
        && other.offset < offset + bytes;
  }
}
