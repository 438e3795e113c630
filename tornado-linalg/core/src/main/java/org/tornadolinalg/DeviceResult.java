package org.tornadolinalg;

import java.util.List;

/**
 * A result that owns several device arrays, such as a factorisation. It hands out views of them.
 */
public abstract class DeviceResult implements AutoCloseable {
  DeviceResult() {}

  /** Returns the arrays that it owns. */
  abstract List<? extends DeviceArray> arrays();

  /** Frees its arrays, which closes the views that it has handed out. */
  @Override
  public final void close() {
    arrays().forEach(DeviceArray::close);
    release();
  }

  /** Frees what it holds besides arrays. */
  void release() {}
}
