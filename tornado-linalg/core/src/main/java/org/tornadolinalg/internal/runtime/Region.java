package org.tornadolinalg.internal.runtime;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arrays of one user scope. The engine's lock must be held for every call. */
public final class Region {
  private final Engine engine;
  private final @Nullable Region outer;
  private final Set<Storage> members = new HashSet<>();
  private boolean closed;

  Region(Engine engine, @Nullable Region outer) {
    this.engine = engine;
    this.outer = outer;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Returns the nearest enclosing region that is still open, this one included. */
  @Nullable Region nearestOpen() {
    if (!closed) {
      return this;
    }
    return outer == null ? null : outer.nearestOpen();
  }

  void add(Storage storage) {
    members.add(storage);
    storage.region = this;
  }

  void remove(Storage storage) {
    members.remove(storage);
    storage.region = null;
  }

  /**
   * Passes an allocation to the enclosing region, or to none. Returns whether it was this one's.
   */
  public boolean keep(Storage storage) {
    if (!members.contains(storage)) {
      return false;
    }
    remove(storage);
    Region next = outer == null ? null : outer.nearestOpen();
    if (next != null) {
      next.add(storage);
    }
    return true;
  }

  public void close() {
    closed = true;
    List.copyOf(members).forEach(Storage::free);
    engine.forgetClosedRegions();
  }
}
