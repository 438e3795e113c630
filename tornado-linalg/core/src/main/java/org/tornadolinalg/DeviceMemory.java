package org.tornadolinalg;

import org.tornadolinalg.internal.runtime.Engine;

/**
 * A device's memory: what is in use, what is pooled for reuse, and the caps on both. When an
 * allocation does not fit, forgotten arrays and the pool are freed before it fails with {@link
 * OutOfDeviceMemoryException}.
 */
public final class DeviceMemory {
  private final Engine engine;

  DeviceMemory(Engine engine) {
    this.engine = engine;
  }

  /** Returns the bytes in arrays that have been neither closed nor found forgotten. */
  public long liveBytes() {
    return engine.operate(engine.memory()::liveBytes);
  }

  /** Returns the bytes that are reserved and free. */
  public long pooledBytes() {
    return engine.operate(engine.memory()::pooledBytes);
  }

  /** Returns the cap on live and pooled bytes together; at first, most of the device's memory. */
  public long limit() {
    return engine.operate(engine.memory()::limit);
  }

  /** Caps live and pooled bytes together. Arrays that exist are left alone. */
  public void setLimit(long bytes) {
    engine.locked(() -> engine.memory().setLimit(checked(bytes)));
  }

  /** Returns the pooled bytes above which wholly free slabs are returned; at first, 1 GiB. */
  public long poolLimit() {
    return engine.operate(engine.memory()::poolLimit);
  }

  /** Sets the pooled bytes above which wholly free slabs are returned to the system. */
  public void setPoolLimit(long bytes) {
    engine.locked(() -> engine.memory().setPoolLimit(checked(bytes)));
  }

  /** Runs the garbage collector, frees forgotten arrays, and returns every free slab. */
  public void trim() {
    engine.locked(engine.memory()::trim);
  }

  private static long checked(long bytes) {
    if (bytes < 0) {
      throw new InvalidArgumentException("a memory limit cannot be negative: " + bytes);
    }
    return bytes;
  }
}
