package org.tornadolinalg.tornadovm.internal;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the threads that execute plans. TornadoVM makes a command queue for each pair of plan and
 * thread and keeps it, so a server's many threads would exhaust the driver.
 */
final class DriverThread {
  /** So many platform threads keep queues of their own, and are spared the hand-over. */
  private static final int DIRECT_THREADS = 8;

  private final Set<Long> directThreadIds = new HashSet<>();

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
  <T> T callNearby(Supplier<T> work) {
    Thread caller = Thread.currentThread();
    if (directThreadIds.size() < DIRECT_THREADS && !caller.isVirtual()) {
      directThreadIds.add(caller.threadId());
    }
    // TornadoVM gives up on a thread that is interrupted.
    return directThreadIds.contains(caller.threadId()) && !caller.isInterrupted()
        ? work.get()
        : call(work);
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
