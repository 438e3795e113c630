package org.tornadolinalg.internal.jvm.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tornadolinalg.InvalidArgumentException;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private static final long LONGER_THAN_A_SPIN = 2_000_000;

  @Test
  void runsEachTaskOnceWithFarMoreThreadsThanProcessors() {
    try (Workers workers = new Workers(24)) {
      AtomicIntegerArray busy = new AtomicIntegerArray(workers.count());
      for (int round = 0; round < 1000; round++) {
        int[] runs = new int[1 + round % 40];
        workers.run(
            runs.length,
            (index, worker) -> {
              runs[index] += busy.incrementAndGet(worker);
              busy.decrementAndGet(worker);
            });
        assertThat(runs).containsOnly(1);
      }
    }
  }

  @Test
  void sharesEachTaskOnceAndStartsEachWorkerOnItsOwnRange() {
    try (Workers workers = new Workers(3)) {
      for (int tasks = 3; tasks < 60; tasks += 3) {
        AtomicIntegerArray runs = new AtomicIntegerArray(tasks);
        int[] first = {-1, -1, -1};
        Phaser all = new Phaser(3);
        workers.share(
            tasks,
            (index, worker) -> {
              runs.incrementAndGet(index);
              if (first[worker] < 0) {
                first[worker] = index;
                all.arriveAndAwaitAdvance();
              }
            });
        assertThat(first).containsExactly(0, tasks / 3, 2 * tasks / 3);
        assertThat(IntStream.range(0, tasks).map(runs::get)).containsOnly(1);
      }
    }
  }

  @Test
  void parkedDaemonsWakeForTheNextJobAndEndOnClose() throws InterruptedException {
    Thread[] threads = new Thread[3];
    try (Workers workers = new Workers(3)) {
      for (int round = 0; round < 20; round++) {
        Phaser all = new Phaser(3);
        workers.run(
            3,
            (index, worker) -> {
              threads[worker] = Thread.currentThread();
              all.arriveAndAwaitAdvance();
            });
        LockSupport.parkNanos(LONGER_THAN_A_SPIN * round / 20);
      }
    }
    assertThat(threads[0]).isSameAs(Thread.currentThread());
    for (int worker = 1; worker < 3; worker++) {
      assertThat(threads[worker].isDaemon()).isTrue();
      assertThat(threads[worker].join(Duration.ofSeconds(30))).isTrue();
    }
  }

  @Test
  void rethrowsAFailureOnceTheOthersHaveStopped() {
    try (Workers workers = new Workers(2)) {
      for (int failing = 0; failing < 2; failing++) {
        int culprit = failing;
        Phaser both = new Phaser(2);
        AtomicInteger finished = new AtomicInteger();
        RuntimeException failure = new IllegalStateException("expected");
        Workers.Task task =
            (index, worker) -> {
              both.arriveAndAwaitAdvance();
              if (worker == culprit) {
                throw failure;
              }
              LockSupport.parkNanos(LONGER_THAN_A_SPIN);
              finished.incrementAndGet();
            };
        assertThatThrownBy(() -> workers.run(2, task)).isSameAs(failure);
        assertThat(finished).hasValue(1);
      }
    }
  }

  @Test
  void anInterruptedVirtualCallerWaitsAndKeepsItsFlag() throws Exception {
    try (Workers workers = new Workers(2)) {
      Phaser both = new Phaser(2);
      AtomicInteger finished = new AtomicInteger();
      FutureTask<Boolean> call =
          new FutureTask<>(
              () -> {
                Thread.currentThread().interrupt();
                workers.run(
                    2,
                    (index, worker) -> {
                      both.arriveAndAwaitAdvance();
                      LockSupport.parkNanos(worker * LONGER_THAN_A_SPIN);
                      finished.incrementAndGet();
                    });
                return finished.get() == 2 && Thread.interrupted();
              });
      Thread.startVirtualThread(call);
      assertThat(call.get()).isTrue();
    }
  }

  @Test
  void aNestedCallStaysOnItsWorker() {
    try (Workers workers = new Workers(2)) {
      Phaser both = new Phaser(2);
      AtomicInteger matches = new AtomicInteger();
      workers.run(
          2,
          (index, outer) -> {
            both.arriveAndAwaitAdvance();
            workers.run(5, (nested, inner) -> matches.addAndGet(inner == outer ? 1 : 0));
          });
      assertThat(matches).hasValue(10);
    }
  }

  @Test
  void refusesAPoolOfNoThreads() {
    assertThatThrownBy(() -> new Workers(0))
        .isInstanceOf(InvalidArgumentException.class)
        .hasMessageContaining("1 or more");
  }
}
