package org.tornadolinalg.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * A bar on standard error, if that is a terminal. It appears after a second, and leaves no trace.
 */
final class Progress implements AutoCloseable {
  /** The property that says whether standard error is a terminal. */
  static final String TERMINAL = "tornadolinalg.terminal";

  private static final long PATIENCE_NANOS = 1_000_000_000;
  private static final long REDRAW_NANOS = 200_000_000;
  private static final long SETTLE_NANOS = 50_000_000;
  private static final int WIDTH = 79;
  private static final int BAR_WIDTH = 20;

  private final PrintWriter err;
  private final String task;
  private final int steps;
  private final long start = System.nanoTime();
  private String step = "";
  private int begun;
  private boolean showing;
  private boolean closed;

  Progress(PrintWriter err, String task, int steps) {
    this.err = err;
    this.task = task;
    this.steps = steps;
    if (Boolean.getBoolean(TERMINAL)) {
      Thread.ofPlatform().daemon().name("linalg-progress").start(this::drawUntilClosed);
    }
  }

  /** Ends the step in progress, if any, and names the next. */
  synchronized void begin(String next) {
    step = next;
    begun++;
  }

  /** Writes a line to standard error, clear of the bar. */
  synchronized void note(String line) {
    erase();
    err.println("linalg: " + line);
    err.flush();
  }

  private void drawUntilClosed() {
    LockSupport.parkNanos(PATIENCE_NANOS);
    while (draw()) {
      LockSupport.parkNanos(REDRAW_NANOS);
    }
  }

  private synchronized boolean draw() {
    if (closed) {
      return false;
    }
    int done = Math.clamp(begun - 1, 0, steps);
    int filled = BAR_WIDTH * done / Math.max(steps, 1);
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
    String line =
        Text.format(
            "%s [%s%s] %d/%d (%d:%02d) %s",
            task,
            "=".repeat(filled),
            " ".repeat(BAR_WIDTH - filled),
            done,
            steps,
            seconds / 60,
            seconds % 60,
            step);
    err.print("\r" + (line + " ".repeat(WIDTH)).substring(0, WIDTH));
    err.flush();
    showing = true;
    return true;
  }

  private void erase() {
    if (showing) {
      err.print("\r" + " ".repeat(WIDTH) + "\r");
      err.flush();
      showing = false;
      // Under the script, standard error passes through a pipe, and later output could overtake it.
      LockSupport.parkNanos(SETTLE_NANOS);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    erase();
  }
}
