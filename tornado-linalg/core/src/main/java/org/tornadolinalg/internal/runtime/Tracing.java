package org.tornadolinalg.internal.runtime;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The traces that are open on a device. Each sees the calls of its own thread alone. */
public final class Tracing {
  private record Open(Thread thread, Tally tally) {}

  private final List<Open> open = new CopyOnWriteArrayList<>();

  Tracing() {}

  /** Runs the body, and returns what it asked of the device. */
  public Tally trace(Runnable body) {
    Open trace = new Open(Thread.currentThread(), new Tally());
    open.add(trace);
    try {
      body.run();
      return trace.tally;
    } finally {
      open.remove(trace);
    }
  }

  boolean isOn() {
    return !open.isEmpty();
  }

  void count(Consumer<Tally> event) {
    for (Open trace : open) {
      if (trace.thread.equals(Thread.currentThread())) {
        event.accept(trace.tally);
      }
    }
  }
}
