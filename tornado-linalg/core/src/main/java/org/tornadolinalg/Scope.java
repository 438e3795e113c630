package org.tornadolinalg;

import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Region;

/**
 * Frees, when it is closed, every array that its thread made on the device since it was opened,
 * except those passed to {@link #keep}. Scopes nest.
 */
public final class Scope implements AutoCloseable {
  private final Engine engine;
  private final Region region;

  Scope(Engine engine) {
    this.engine = engine;
    region = engine.operate(engine::openRegion);
  }

  /**
   * Passes an array, or the arrays that a view shows, to the enclosing scope if there is one.
   *
   * @throws ClosedException if this scope or the array is closed
   * @throws DeviceMismatchException if the array is on another device
   */
  public <T extends DeviceArray> T keep(T array) {
    if (!array.device().engine.equals(engine)) {
      throw new DeviceMismatchException(
          "keep: %s is not on this scope's device; keep it in a scope of its own device"
              .formatted(array));
    }
    engine.locked(
        () -> {
          if (region.isClosed()) {
            throw new ClosedException("keep: the scope is closed; call keep inside it");
          }
          Calls.checkOpen("keep", array);
          array.forEachNeeded(region::keep);
        });
    return array;
  }

  /** Passes all the arrays of a factorisation, or of another compound result, outward. */
  public <T extends DeviceResult> T keep(T result) {
    result.arrays().forEach(this::keep);
    return result;
  }

  @Override
  public void close() {
    engine.locked(region::close);
  }
}
