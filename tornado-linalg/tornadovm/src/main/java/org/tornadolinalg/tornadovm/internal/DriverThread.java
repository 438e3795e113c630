package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the threads that execute plans. TornadoVM makes a command queue for each pair of plan and
 * thread and keeps it, so a server's many threads would exhaust the driver. The device's lock must
 * be held for every call.
 */
final class DriverThread {
  /** So many platform threads keep queues of their own, and are spared the hand-over. */
  private static final int DIRECT_THREADS = 8;

  /** Those threads by id, each with what has been left for it to do. */
  private final Map<Long, Queue<Runnable>> direct = new HashMap<>();

  private volatile @Nullable Thread thread;
  private final Executor executor = Executors.newSingleThreadExecutor(this::newThread);

  private Thread newThread(Runnable work) {
    Thread created = Thread.ofPlatform().daemon().name("tornado-linalg-driver").unstarted(work);
    thread = created;
    return created;
  }

  boolean isCurrent() {
    return Thread.currentThread().equals(thread);
  }

  /**
   * Runs work on the caller's thread if that is one of the first few, else on the driver thread.
   */
  void runNearby(Runnable work) {
    Thread caller = Thread.currentThread();
    if (direct.size() < DIRECT_THREADS && !caller.isVirtual()) {
      direct.computeIfAbsent(caller.threadId(), _ -> new ArrayDeque<>());
    }
    Queue<Runnable> chores = direct.get(caller.threadId());
    if (chores == null) {
      run(work);
      return;
    }
    while (!chores.isEmpty()) {
      chores.remove().run();
    }
    work.run();
  }

  /** Has each of these threads, the driver thread apart, do a chore before its next work. */
  void leaveFor(Set<Long> threadIds, Runnable chore) {
    direct.forEach(
        (id, chores) -> {
          if (threadIds.contains(id)) {
            chores.add(chore);
          }
        });
  }

  void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /** Runs work on the driver thread, and waits for it even if interrupted. */
  <T> T call(Supplier<T> work) {
    if (isCurrent()) {
      return work.get();
    }
    try {
      return CompletableFuture.supplyAsync(work, executor).join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw e;
      }
    }
  }
}
