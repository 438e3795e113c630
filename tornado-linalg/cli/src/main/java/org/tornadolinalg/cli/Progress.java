package org.tornadolinalg.cli;

import java.io.PrintWriter;
import java.util.concurrent.locks.LockSupport;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A bar on standard error, if that is a terminal. It appears after a second, and leaves no trace.
 */
final class Progress implements AutoCloseable {
  /** The property that says whether standard error is a terminal. */
  static final String TERMINAL = "tornadolinalg.terminal";

  private static final long PATIENCE_NANOS = 1_000_000_000;
  private static final long SETTLE_NANOS = 50_000_000;
  private static final int WIDTH = 79;

  private final PrintWriter err;
  private final long start = System.nanoTime();
  private final @Nullable ProgressBar bar;
  private int begun;
  private boolean showing;
  private boolean closed;

  Progress(PrintWriter err, String task, int steps) {
    this.err = err;
    bar =
        Boolean.getBoolean(TERMINAL)
            ? new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(steps)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .continuousUpdate()
                .hideEta()
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build()
            : null;
  }

  /** Ends the step in progress, if any, and names the next. */
  void begin(String step) {
    if (bar != null) {
      bar.stepTo(begun++).setExtraMessage(step);
    }
  }

  /** Writes a line to standard error, clear of the bar. */
  synchronized void note(String line) {
    erase();
    err.println("linalg: " + line);
    err.flush();
  }

  private synchronized void draw(String text) {
    if (!closed && System.nanoTime() - start > PATIENCE_NANOS) {
      err.print("\r" + text);
      err.flush();
      showing = true;
    }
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
  public void close() {
    synchronized (this) {
      closed = true;
      erase();
    }
    if (bar != null) {
      bar.close();
    }
  }
}
