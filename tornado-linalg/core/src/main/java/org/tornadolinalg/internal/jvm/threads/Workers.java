package org.tornadolinalg.internal.jvm.threads;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.LinalgException;

/**
 * A pool that shares numbered tasks between its caller and some daemon threads.
 *
 * <p>The caller waits only for tasks that were claimed, so a thread that gets no processor delays
 * nobody. There is one caller at a time.
 */
public final class Workers implements AutoCloseable {
  /** Spans the gap between two steps of a blocked algorithm; waking a parked thread costs more. */
  private static final long SPIN_NANOS = 200_000;

  private static final int SPINS_PER_YIELD = 128;

  /** One piece of a job. */
  @FunctionalInterface
  public interface Task {
    /** Runs piece {@code index}. Pieces that run at the same time differ in {@code worker}. */
    void run(int index, int worker);
  }

  private final @Nullable Helper[] helpers;
  private volatile @Nullable Job current;
  private volatile boolean closed;
  private final Interrupts interrupts = new Interrupts();

  /** Makes a pool of {@code threads} workers, the caller included. No thread starts yet. */
  public Workers(int threads) {
    if (threads < 1) {
      throw new InvalidArgumentException("the number of threads is " + threads + "; use 1 or more");
    }
    helpers = new Helper[threads - 1];
  }

  /** Returns the number of workers, the caller included. */
  public int count() {
    return helpers.length + 1;
  }

  /** Returns the number of the worker that calls this, which is 0 outside a task. */
  public int self() {
    return Thread.currentThread() instanceof Helper h && h.serves(this) ? h.worker : 0;
  }

  /** Returns how many workers a job would have now: within a task, one. */
  public int available() {
    return current == null ? count() : 1;
  }

  /** Lets {@link #checkInterrupt} stop the caller's work, until the result is closed. */
  public Interrupts heedInterrupts() {
    return interrupts.heed();
  }

  /** Throws if the work should stop. Long tasks call it, from any worker. */
  public void checkInterrupt() {
    interrupts.check();
  }

  /**
   * Runs tasks {@code 0 … tasks - 1}, claimed in that order, and waits for them, even if
   * interrupted. Once a task throws, no more start, and its exception is rethrown when the others
   * have stopped. A call from within a task, or after {@link #close}, uses the calling thread only.
   */
  public void run(int tasks, Task task) {
    if (tasks <= 1 || helpers.length == 0 || closed || current != null) {
      int worker = self();
      for (int index = 0; index < tasks; index++) {
        task.run(index, worker);
      }
      return;
    }
    int wanted = Math.min(helpers.length, tasks - 1);
    startHelpers(wanted);
    Job job = new Job(tasks, task);
    current = job;
    try {
      wakeHelpers(wanted);
      job.work(0);
      job.await();
    } finally {
      current = null;
    }
    job.rethrow();
  }

  /**
   * As {@link #run}, for tasks that may go in any order. Each worker starts on a range of its own,
   * so that it meets the same memory from one job to the next, and then helps with the others.
   */
  public void share(int tasks, Task task) {
    int ranges = Math.min(available(), tasks);
    if (ranges <= 1) {
      run(tasks, task);
      return;
    }
    AtomicIntegerArray taken = new AtomicIntegerArray(ranges);
    run(tasks, (_, worker) -> task.run(claim(taken, tasks, worker), worker));
  }

  private static int claim(AtomicIntegerArray taken, long tasks, int worker) {
    int ranges = taken.length();
    for (int range = worker % ranges; ; range = (range + 1) % ranges) {
      long index = tasks * range / ranges + taken.getAndIncrement(range);
      if (index < tasks * (range + 1) / ranges) {
        return (int) index;
      }
    }
  }

  /** Lets the threads end. */
  @Override
  public void close() {
    closed = true;
    wakeHelpers(helpers.length);
  }

  private void startHelpers(int wanted) {
    for (int i = 0; i < wanted; i++) {
      if (helpers[i] == null) {
        Helper helper = new Helper(i + 1);
        helper.start();
        helpers[i] = helper;
      }
    }
  }

  private void wakeHelpers(int wanted) {
    for (int i = 0; i < wanted; i++) {
      Helper helper = helpers[i];
      if (helper != null && helper.parked) {
        LockSupport.unpark(helper);
      }
    }
  }

  /** Spins once, and returns whether a wait that began at {@code start} should go on spinning. */
  @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this very processor.
  private static boolean spin(int round, long start) {
    if (round % SPINS_PER_YIELD != 0) {
      Thread.onSpinWait();
      return true;
    }
    Thread.yield();
    return System.nanoTime() - start < SPIN_NANOS;
  }

  private static final class Job {
    private final int tasks;
    private final Task task;
    private final AtomicInteger unclaimed;
    private final AtomicInteger unfinished;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile @Nullable Thread parkedCaller;

    Job(int tasks, Task task) {
      this.tasks = tasks;
      this.task = task;
      unclaimed = new AtomicInteger(tasks);
      unfinished = new AtomicInteger(tasks);
    }

    boolean hasWork() {
      return unclaimed.get() > 0;
    }

    void work(int worker) {
      int claimed = 0;
      for (int left = unclaimed.getAndDecrement(); left > 0; left = unclaimed.getAndDecrement()) {
        claimed++;
        if (failure.get() == null) {
          try {
            task.run(tasks - left, worker);
          } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
          }
        }
      }
      if (claimed > 0 && unfinished.addAndGet(-claimed) == 0) {
        LockSupport.unpark(parkedCaller);
      }
    }

    void await() {
      long start = System.nanoTime();
      int round = 1;
      while (unfinished.get() > 0 && spin(round, start)) {
        round++;
      }
      if (unfinished.get() == 0) {
        return;
      }
      boolean interrupted = false;
      parkedCaller = Thread.currentThread();
      while (unfinished.get() > 0) {
        LockSupport.park(this);
        interrupted |= Thread.interrupted();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }

    void rethrow() {
      Throwable thrown = failure.get();
      if (thrown instanceof RuntimeException exception) {
        throw exception;
      }
      if (thrown instanceof Error error) {
        throw error;
      }
      if (thrown != null) {
        throw new LinalgException("a task failed: " + thrown, thrown);
      }
    }
  }

  private final class Helper extends Thread {
    private final int worker;
    private volatile boolean parked;

    Helper(int worker) {
      super(null, null, "tornado-linalg-worker-" + worker, 0, false);
      this.worker = worker;
      setDaemon(true);
    }

    boolean serves(Workers pool) {
      return pool == Workers.this;
    }

    @Override
    public void run() {
      while (!closed) {
        awaitWork();
        helpOut();
      }
    }

    /** Kept apart from the waiting, so that an idle thread holds on to no job's memory. */
    private void helpOut() {
      Job job = current;
      if (job != null) {
        job.work(worker);
      }
    }

    private boolean idle() {
      Job job = current;
      return (job == null || !job.hasWork()) && !closed;
    }

    private void awaitWork() {
      long start = System.nanoTime();
      for (int round = 1; idle(); round++) {
        if (!spin(round, start)) {
          // Set before the last look, so that either this thread sees the job or the caller wakes
          // it.
          parked = true;
          if (idle()) {
            LockSupport.park(this);
            Thread.interrupted();
          }
          parked = false;
          return;
        }
      }
    }
  }
}
