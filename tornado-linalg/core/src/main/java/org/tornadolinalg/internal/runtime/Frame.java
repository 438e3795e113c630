package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.List;

/**
 * Frees the temporaries allocated since it was opened. Every public operation has one, so an
 * algorithm opens its own only to lower its peak, or inside a loop.
 */
public final class Frame implements AutoCloseable {
  private final List<Storage> pending;
  private final int mark;
  private final List<Storage> kept = new ArrayList<>(0);

  Frame(List<Storage> pending) {
    this.pending = pending;
    mark = pending.size();
  }

  /** Passes an operand's memory to the enclosing frame. */
  public <T extends Operand> T keep(T operand) {
    operand.parts().forEach(part -> kept.add(part.storage()));
    return operand;
  }

  @Override
  public void close() {
    int survivors = mark;
    for (int k = mark; k < pending.size(); k++) {
      Storage storage = pending.get(k);
      if (kept.contains(storage)) {
        pending.set(survivors++, storage);
      } else {
        storage.free();
      }
    }
    pending.subList(survivors, pending.size()).clear();
  }
}
