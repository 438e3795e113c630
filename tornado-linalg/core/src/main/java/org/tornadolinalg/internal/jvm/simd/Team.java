package org.tornadolinalg.internal.jvm.simd;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** The workers, with a workspace each, for one precision. */
final class Team {
  /** Multiply-adds of a few microseconds: less is not worth handing to another thread. */
  private static final long LEAST_WORK_PER_THREAD = 1 << 17;

  private static final long MOST_COLD_WORK = 1 << 25;

  /** A longer wait is for a thread that has no processor, which a yield does not always give it. */
  private static final int YIELDS_BEFORE_SLEEP = 1000;

  private static final long SLEEP_NANOS = 50_000;

  /** The time to stream a number from memory, in multiply-adds. */
  static final int COST_OF_A_NUMBER = 8;

  final Precision precision;
  final Workers workers;
  private final @Nullable Workspace[] workspaces;

  Team(Precision precision, Workers workers) {
    this.precision = precision;
    this.workers = workers;
    workspaces = new Workspace[workers.count()];
  }

  Workspace workspace(int worker) {
    Workspace workspace = workspaces[worker];
    if (workspace == null) {
      workspace = new Workspace(precision, workers);
      workspaces[worker] = workspace;
    }
    return workspace;
  }

  /** Returns the workspace of the calling thread. */
  Workspace own() {
    return workspace(workers.self());
  }

  /** Returns how many threads some multiply-adds can keep busy. */
  int threadsFor(long work) {
    // Threads that run code under profiling fight over its counters, and over the compiler's core.
    if (precision.isCold() && work < MOST_COLD_WORK) {
      return 1;
    }
    return Math.clamp(work / LEAST_WORK_PER_THREAD, 1, workers.available());
  }

  /**
   * Shares {@code items} out in ranges, or runs them at once on the caller if the work is small.
   */
  void forEach(int items, long work, Item body) {
    int threads = threadsFor(work);
    // Several ranges each let a thread that starts late, or runs slowly, take fewer.
    int each = threads == 1 ? 1 : Math.clamp(work / (8 * LEAST_WORK_PER_THREAD * threads), 1, 8);
    int tasks = Math.min(items, threads * each);
    workers.share(
        tasks,
        (task, worker) -> {
          int end = Cuts.cut(items, tasks, task + 1);
          for (int item = Cuts.cut(items, tasks, task); item < end; item++) {
            body.run(item, workspace(worker));
          }
        });
  }

  /** Starts the items one by one, so that each may {@link #await} the progress of earlier ones. */
  void inOrder(int items, long work, Item body) {
    if (threadsFor(work) > 1) {
      workers.run(items, (item, worker) -> body.run(item, workspace(worker)));
      return;
    }
    for (int item = 0; item < items; item++) {
      body.run(item, own());
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // The awaited thread may need this very processor.
  static void await(BooleanSupplier condition) {
    for (int round = 0; !condition.getAsBoolean(); round++) {
      if (round < YIELDS_BEFORE_SLEEP) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(SLEEP_NANOS);
      }
    }
  }

  /** Work on one item. */
  @FunctionalInterface
  interface Item {
    void run(int item, Workspace workspace);
  }
}
