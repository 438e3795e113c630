package org.tornadolinalg.internal.jvm.loops;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets a loop's vector form run once HotSpot has compiled it, since until then it is far slower
 * than plain code. A background thread drills the loops that have earned it.
 *
 * <p>Nothing is timed. Uncompiled vector code makes an object of every vector, so a drill that
 * allocates nothing has been compiled, and well. A loop that has not got there after many drills is
 * tried again when it has done as much work once more.
 */
final class Trainer implements Loop.Policy {
  /** Some 30 ms of plain code: a loop that runs less would not repay its compilation. */
  private static final long WORK_BEFORE_TRAINING = 1L << 26;

  private static final int MOST_ROUNDS = 1000;
  private static final int ROUNDS_UNSEEN = 100;
  private static final long SHORTEST_PAUSE_NANOS = 2_000_000;
  private static final long PAUSE_GROWTH_NANOS = 50_000;

  private final Queue<Attempt> waiting = new ArrayDeque<>();
  private boolean running;

  /** How far one loop has got. */
  static final class Progress {
    private volatile boolean compiled;

    /** Threads may lose each other's additions, which only delays the training. */
    private long work;

    private @Nullable Attempt attempt;

    boolean isCompiled() {
      return compiled;
    }
  }

  @Override
  public boolean allowsVectors(Loop<?> loop, long work) {
    Progress progress = loop.progress;
    if (progress.compiled) {
      return true;
    }
    progress.work += work;
    if (progress.work >= WORK_BEFORE_TRAINING) {
      progress.work = 0;
      var _ = train(loop);
    }
    return false;
  }

  /** Returns the end of an attempt to have a loop compiled, which is started if there is none. */
  synchronized CompletableFuture<@Nullable Void> train(Loop<?> loop) {
    if (loop.progress.compiled || !VectorApi.available()) {
      return CompletableFuture.completedFuture(null);
    }
    if (!running) {
      Thread.ofPlatform()
          .daemon()
          .name("tornado-linalg-warm-up")
          .inheritInheritableThreadLocals(false)
          .start(this::work);
      running = true;
    }
    Attempt attempt = loop.progress.attempt;
    if (attempt == null) {
      attempt = new Attempt(loop);
      loop.progress.attempt = attempt;
      waiting.add(attempt);
    }
    return attempt.end;
  }

  private void work() {
    List<Attempt> started = new ArrayList<>();
    while (admitOne(started)) {
      int youngest = started.getLast().rounds;
      started.removeIf(this::drillToTheEnd);
      // Leaves the processor to the compiler.
      LockSupport.parkNanos(SHORTEST_PAUSE_NANOS + youngest * PAUSE_GROWTH_NANOS);
    }
  }

  /** Returns whether there is anything left to drill. */
  private synchronized boolean admitOne(List<Attempt> started) {
    if (!waiting.isEmpty()) {
      started.add(waiting.remove());
    }
    running = !started.isEmpty();
    return running;
  }

  /** Runs one round, and returns whether that ended the attempt. */
  private boolean drillToTheEnd(Attempt attempt) {
    try {
      attempt.loop.progress.compiled = attempt.drillAllocatesNothing();
      if (!attempt.loop.progress.compiled && attempt.rounds < MOST_ROUNDS) {
        return false;
      }
      forget(attempt);
      attempt.end.complete(null);
    } catch (RuntimeException | Error e) {
      forget(attempt);
      attempt.end.completeExceptionally(e);
    }
    return true;
  }

  private synchronized void forget(Attempt attempt) {
    attempt.loop.progress.attempt = null;
  }

  private static final class Attempt {
    final Loop<?> loop;
    final CompletableFuture<@Nullable Void> end = new CompletableFuture<>();
    int rounds;
    private @Nullable Drill drill;

    Attempt(Loop<?> loop) {
      this.loop = loop;
    }

    boolean drillAllocatesNothing() {
      if (drill == null) {
        drill = new Drill(loop.precision);
      }
      rounds++;
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long before = threads.getCurrentThreadAllocatedBytes();
      loop.drillVectorForm(drill);
      // An application may have turned the count off; then enough rounds have to do.
      return before < 0
          ? rounds >= ROUNDS_UNSEEN
          : threads.getCurrentThreadAllocatedBytes() == before;
    }
  }
}
