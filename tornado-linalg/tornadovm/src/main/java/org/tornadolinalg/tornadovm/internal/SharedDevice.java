package org.tornadolinalg.tornadovm.internal;

import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.internal.spi.Description;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * What all open devices on one piece of hardware share for the life of the process: a lock,
 * compiled graphs, staging arrays and the ledger. So opening a device again compiles nothing again.
 */
final class SharedDevice {
  private final TornadoDevice device;
  private final Description description;
  private final ReentrantLock lock = new ReentrantLock();
  private final DriverThread driver = new DriverThread();
  private final KernelGraphs kernels = new KernelGraphs(this);
  private final Transfers transfers = new Transfers(this);
  private final VendorRoutines vendor = new VendorRoutines(this);
  private @Nullable GraphCompiler compiler;
  private @Nullable SlotKeeper slotKeeper;
  private @Nullable Ledger ledger;
  private Optional<LaunchQueue> queue = Optional.empty();
  private boolean soughtQueue;
  private volatile int faults;

  SharedDevice(TornadoDevice device, Description description) {
    this.device = device;
    this.description = description;
  }

  TornadoDevice hardware() {
    return device;
  }

  Description description() {
    return description;
  }

  DriverThread driver() {
    return driver;
  }

  KernelGraphs kernels() {
    return kernels;
  }

  Transfers transfers() {
    return transfers;
  }

  VendorRoutines vendor() {
    return vendor;
  }

  GraphCompiler compiler() {
    if (compiler == null) {
      compiler = new GraphCompiler(this);
    }
    return compiler;
  }

  SlotKeeper slotKeeper() {
    if (slotKeeper == null) {
      slotKeeper = new SlotKeeper(device);
    }
    return slotKeeper;
  }

  Ledger ledger() {
    if (ledger == null) {
      LongArray words = new LongArray(Ledger.WORDS / 2);
      words.getSegment().setAtIndex(ValueLayout.JAVA_INT, Ledger.GATE, 1);
      ledger = new Ledger(onDriverThread(() -> TornadoSlab.holding(this, words)));
    }
    return ledger;
  }

  /** Returns how often the driver has been found to have failed. */
  int faults() {
    return faults;
  }

  /** Notes that the ledger does not add up. Devices that are opened later get a new one. */
  void noteFault() {
    faults = faults() + 1;
    ledger = null;
  }

  /** Returns the queue, unless TornadoVM only lets plans be run. */
  Optional<LaunchQueue> queue() {
    if (!soughtQueue) {
      boolean slabsAreKnown = ledger().slab().graph().installed().isPresent();
      queue = slabsAreKnown ? LaunchQueue.of(device) : Optional.empty();
      soughtQueue = true;
    }
    return queue;
  }

  /** Waits for the launches that are queued. */
  void drain() {
    queue.ifPresent(LaunchQueue::drain);
  }

  /** Does work under the lock, which the driver thread's caller holds on its behalf. */
  <T> T locked(Supplier<T> work) {
    if (driver.isCurrent()) {
      return work.get();
    }
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  void exclusively(Runnable work) {
    locked(
        () -> {
          work.run();
          return true;
        });
  }

  /** Does work that executes plans, and turns TornadoVM's failures into ours. */
  void execute(String what, Runnable work) {
    try {
      exclusively(() -> driver.runNearby(work));
    } catch (LinalgException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new KernelException(what + " failed on " + description.name() + ": " + e, e);
    }
  }

  /**
   * Makes graphs on the one thread that can later free their first queues, and that nobody
   * interrupts while it waits for TornadoVM's compiler.
   */
  <T> T onDriverThread(Supplier<T> work) {
    return locked(() -> driver.call(work));
  }
}
