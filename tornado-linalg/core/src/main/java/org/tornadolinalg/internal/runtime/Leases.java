package org.tornadolinalg.internal.runtime;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tornadolinalg.internal.spi.Buffer;

/** Finds the memory of arrays that were forgotten without being closed. It needs no thread. */
final class Leases {
  private final ReferenceQueue<Storage> forgotten = new ReferenceQueue<>();
  private final List<Lease> open = new ArrayList<>();

  static final class Lease extends PhantomReference<Storage> {
    private final Buffer buffer;
    private int position;

    private Lease(Storage storage, Buffer buffer, ReferenceQueue<Storage> queue, int position) {
      super(storage, queue);
      this.buffer = buffer;
      this.position = position;
    }
  }

  Lease open(Storage storage, Buffer buffer) {
    open.add(new Lease(storage, buffer, forgotten, open.size()));
    return open.getLast();
  }

  void close(Lease lease) {
    Lease last = open.removeLast();
    if (lease.position < open.size()) {
      last.position = lease.position;
      open.set(lease.position, last);
    }
    lease.position = -1;
  }

  /** Releases what the collector has reported so far. */
  void reapQueued(Consumer<Buffer> release) {
    for (Reference<? extends Storage> next = forgotten.poll();
        next != null;
        next = forgotten.poll()) {
      reap((Lease) next, release);
    }
  }

  /** Runs the collector, and releases all that it found without waiting for its report. */
  void reapAll(Consumer<Buffer> release) {
    System.gc();
    for (Lease lease : List.copyOf(open)) {
      if (lease.refersTo(null)) {
        reap(lease, release);
      }
    }
  }

  private void reap(Lease lease, Consumer<Buffer> release) {
    if (lease.position >= 0) {
      close(lease);
      release.accept(lease.buffer);
    }
  }
}
