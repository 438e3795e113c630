package org.tornadolinalg;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.tornadolinalg.internal.calls.Calls;
import org.tornadolinalg.internal.calls.Origin;
import org.tornadolinalg.internal.runtime.Claim;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Region;
import org.tornadolinalg.internal.runtime.Storage;

/**
 * Frees, when it is closed, every array that its thread made on the device since it was opened,
 * except those passed to {@link #keep}. Scopes nest.
 */
public final class Scope implements AutoCloseable {
  private final Engine engine;
  private final Region region;

  /** For each array whose memory has been passed out, the arrays through which it was. */
  private final Map<Origin, Set<Origin>> kept = new HashMap<>();

  Scope(Engine engine) {
    this.engine = engine;
    region = engine.operate(Claim.NOTHING, engine::openRegion);
  }

  /**
   * Passes an array, or the arrays that a view shows, to the enclosing scope if there is one. Where
   * only views of an array are kept, closing them, once this scope has ended, frees it.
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
          array.origin.owners().forEach(owner -> passOut(owner, array.origin));
        });
    return array;
  }

  /** Passes all the arrays of a factorisation, or of another compound result, outward. */
  public <T extends DeviceResult> T keep(T result) {
    result.arrays().forEach(this::keep);
    return result;
  }

  private void passOut(Origin owner, Origin through) {
    boolean passed = kept.containsKey(owner);
    for (Storage storage : owner.owned()) {
      passed |= region.keep(storage);
    }
    if (passed) {
      kept.computeIfAbsent(owner, _ -> new HashSet<>()).add(through);
    }
  }

  @Override
  public void close() {
    engine.locked(
        () -> {
          region.close();
          kept.forEach(Origin::survivesThrough);
          kept.clear();
        });
  }
}
