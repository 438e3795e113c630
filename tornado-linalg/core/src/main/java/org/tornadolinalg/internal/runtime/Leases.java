package org.tornadolinalg.internal.runtime;

import java.lang.ref.PhantomReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tornadolinalg.internal.spi.Buffer;

/** Finds the memory of arrays that were forgotten without being closed. It needs no thread. */
final class Leases {
  private final List<Lease> open = new ArrayList<>();
  private int cursor;

  static final class Lease extends PhantomReference<Storage> {
    private final Buffer buffer;
    private int position;

    private Lease(Storage storage, Buffer buffer, int position) {
      super(storage, null);
      this.buffer = buffer;
      this.position = position;
    }
  }

  Lease open(Storage storage, Buffer buffer) {
    open.add(new Lease(storage, buffer, open.size()));
    return open.getLast();
  }

  void close(Lease lease) {
    Lease last = open.removeLast();
    if (lease.position < open.size()) {
      last.position = lease.position;
      open.set(lease.position, last);
    }
  }

  /** Looks at the next few leases in turn, and releases those that the collector has cleared. */
  void reap(int count, Consumer<Buffer> release) {
    for (int left = Math.min(count, open.size()); left > 0; left--) {
      cursor = (cursor <= 0 ? open.size() : Math.min(cursor, open.size())) - 1;
      Lease lease = open.get(cursor);
      if (lease.refersTo(null)) {
        close(lease);
        release.accept(lease.buffer);
      }
    }
  }

  /** Releases every lease that the collector has cleared. */
  void reapAll(Consumer<Buffer> release) {
    cursor = 0;
    reap(open.size(), release);
  }
}
