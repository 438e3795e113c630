package org.tornadolinalg.internal.spi;

/**
 * What a device is, and the limits that kernels are shaped by.
 *
 * @param name what opens it again, such as {@code tornado:0:0}
 * @param hardware what it runs on, for people
 * @param groupSize the items in a work group, a power of two
 * @param localBytes the memory that a work group may share
 */
public record Description(
    String name,
    String hardware,
    boolean gpu,
    boolean supportsDouble,
    int groupSize,
    long localBytes,
    Tuning tuning) {
  /** The neighbouring items that a GPU serves with one memory transaction. */
  public static final int WARP = 32;
}
