package org.tornadolinalg.internal.spi;

/** A range of a slab, in bytes. Its offset and length are multiples of 8. */
public record Buffer(Slab slab, long offset, long bytes) {}
