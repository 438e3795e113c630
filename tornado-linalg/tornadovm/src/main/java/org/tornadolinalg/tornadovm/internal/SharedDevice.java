package org.tornadolinalg.tornadovm.internal;

import java.lang.foreign.ValueLayout;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.Description;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/**
 * What all open devices on one piece of hardware share for the life of the process: compiled
 * graphs, staging arrays and the ledger. TornadoVM cannot wholly free a graph whose slots were
 * pointed elsewhere, so opening a device again must make no new ones.
 */
final class SharedDevice {
  private static final int GRAPHS_KEPT = 1024;

  private final TornadoDevice device;
  private final Description description;
  private final ReentrantLock lock = new ReentrantLock();
  private final DriverThread driver = new DriverThread();
  private final LinkedHashMap<String, KernelGraph> kernels = new LinkedHashMap<>(64, 0.75f, true);
  private final Transfers transfers = new Transfers(this);
  private @Nullable GraphCompiler compiler;
  private @Nullable Ledger ledger;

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

  Transfers transfers() {
    return transfers;
  }

  GraphCompiler compiler() {
    if (compiler == null) {
      compiler = new GraphCompiler(device);
    }
    return compiler;
  }

  Ledger ledger() {
    if (ledger == null) {
      LongArray words = new LongArray(1);
      words.getSegment().setAtIndex(ValueLayout.JAVA_INT, Ledger.GATE, 1);
      ledger = new Ledger(TornadoSlab.holding(this, words));
    }
    return ledger;
  }

  Task task(TaskClass code) {
    return new Task(code, description.groupSize());
  }

  /** Returns the kernel's graph, which the caller must release. */
  KernelGraph kernel(Program program) {
    TaskClass code = new TaskClass(new TaskLayout(program));
    return onDriverThread(() -> findOrCompile(code));
  }

  private KernelGraph findOrCompile(TaskClass code) {
    // The bytecode holds neither constants nor argument positions, so the key must.
    Program program = code.layout().program();
    String key =
        compiler().sources().key(code)
            + program.groupSize()
            + program.constants()
            + program.parameters();
    KernelGraph kernel = kernels.computeIfAbsent(key, _ -> new KernelGraph(this, code));
    kernel.retain();
    for (Iterator<KernelGraph> oldest = kernels.values().iterator();
        kernels.size() > GRAPHS_KEPT && oldest.hasNext(); ) {
      KernelGraph candidate = oldest.next();
      if (!candidate.isInUse()) {
        oldest.remove();
        discard(candidate.graph());
      }
    }
    return kernel;
  }

  /** Closes a graph without freeing the slabs that its slots point at. */
  void discard(Graph graph) {
    onDriverThread(
        () -> {
          TornadoSlab sacrifice = TornadoSlab.holding(this, new LongArray(1));
          graph.abandonSlotsTo(sacrifice);
          graph.close();
          sacrifice.graph().close();
          return true;
        });
  }

  void exclusively(Runnable work) {
    locked(
        () -> {
          work.run();
          return true;
        });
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

  /** Does work that executes plans, and turns TornadoVM's failures into ours. */
  void execute(String what, Runnable work) {
    try {
      locked(
          () ->
              driver.callNearby(
                  () -> {
                    work.run();
                    return true;
                  }));
    } catch (LinalgException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new KernelException(what + " failed on " + description.name() + ": " + e, e);
    }
  }

  /** Does work on the one thread that can later free the queues which the work creates. */
  <T> T onDriverThread(Supplier<T> work) {
    return locked(() -> driver.call(work));
  }
}
