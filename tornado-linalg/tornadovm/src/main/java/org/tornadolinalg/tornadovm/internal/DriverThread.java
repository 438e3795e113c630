package org.tornadolinalg.tornadovm.internal;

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
  /**
   * The first platform thread of the application keeps its own queues, and is spared the hand-over.
   */
  private long homeThreadId = -1;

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

  /** Runs work on the caller's thread if that is the home thread, else on the driver thread. */
  <T> T callNearby(Supplier<T> work) {
    Thread caller = Thread.currentThread();
    if (homeThreadId < 0
        && !caller.isVirtual()
        && !isCurrent()
        && !caller.getName().startsWith("tornado-linalg")) {
      homeThreadId = caller.threadId();
    }
    // TornadoVM's compiler and file channels give up on a thread that is interrupted.
    return caller.threadId() == homeThreadId && !caller.isInterrupted() ? work.get() : call(work);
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
