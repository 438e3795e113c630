package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.KernelException;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoDeviceContext;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A graph of one task that is compiled once and run many times, its slots pointed at slabs. */
final class Graph {
  /** A plan keeps about 400 bytes for each execution. */
  private static final int RESULTS_KEPT = 256;

  private static final AtomicLong GRAPHS = new AtomicLong();

  private final SharedDevice device;
  private final ImmutableTaskGraph graph;
  private final GridScheduler grids;
  private final IntArray ledger;
  private final LoadedTasks classes;
  private final Task task;
  private final TornadoExecutionPlan root;
  private final IdentityHashMap<TornadoNativeArray, Pointer> pointers = new IdentityHashMap<>();
  private final Set<Long> threadsWithQueues = new HashSet<>();
  private TornadoExecutionPlan plan;
  private Optional<InstalledTask> installed = Optional.empty();
  private int results;

  /** A slot's own buffer, and the slab that it points at: a number, which keeps no slab alive. */
  private static final class Pointer {
    final IntArray bookmark;
    long slabId = -1;

    Pointer(IntArray bookmark) {
      this.bookmark = bookmark;
    }
  }

  /** A kernel with its slots, and what lists their transfers before and after it. */
  record Recipe(
      TaskClass code,
      List<TornadoNativeArray> slots,
      Consumer<TaskGraph> before,
      Consumer<TaskGraph> after) {}

  private Graph(SharedDevice device, TaskList list, Task task) {
    this.device = device;
    this.task = task;
    graph = list.graph().snapshot();
    grids = list.grids();
    classes = list.classes();
    ledger = list.ledger();
    root = new TornadoExecutionPlan(graph);
    plan = Settings.configure(root, device.hardware(), grids);
  }

  /**
   * Compiles a graph by running it with its gate closed, which also spends each slot's one transfer
   * before the slot points at real data.
   *
   * @param source a file of the device source that TornadoVM generated earlier, to use as it is
   */
  static Graph compile(SharedDevice device, Recipe recipe, @Nullable Path source) {
    TaskGraph graph = new TaskGraph("linalg" + GRAPHS.getAndIncrement());
    TaskList list = new TaskList(graph, new GridScheduler());
    Task task = new Task(recipe.code(), device.description().groupSize());
    recipe.before().accept(graph);
    task.addTo(list, "t0", recipe.slots(), true, source);
    recipe.after().accept(graph);
    Buffers.requireRoom(device.hardware(), graph.getArgumentsLookup());
    graph.transferToHost(UNDER_DEMAND, list.ledger());
    Graph compiled = new Graph(device, list, task);
    try {
      compiled.runClosed(graph.getTaskGraphName() + ".t0");
    } catch (RuntimeException | Error failure) {
      compiled.closeAfter(failure);
      throw failure;
    }
    return compiled;
  }

  private void runClosed(String taskId) {
    plan.execute().transferToHost(ledger);
    if (ledger.get(Ledger.LAUNCHES) != 1) {
      throw new KernelException(
          "the driver refused to launch it; its error code is on standard output");
    }
    if (task.grid().getLocalWork() == null) {
      throw new KernelException("its work group is too large for the device");
    }
    installed = InstalledTask.of(device.hardware(), id(), taskId, task.code());
  }

  /** Makes an array of one graph stand for the buffer of an array of another. */
  static void alias(
      ImmutableTaskGraph graph,
      TornadoNativeArray array,
      ImmutableTaskGraph ownerGraph,
      TornadoNativeArray owner) {
    new TornadoExecutionPlan(graph, ownerGraph).mapOnDeviceMemoryRegion(array, owner, 0, 1, 0);
  }

  /** Returns a number that no other graph has. */
  long id() {
    return root.getId();
  }

  Task task() {
    return task;
  }

  /** Returns the task as the driver holds it, if TornadoVM lets that be known. */
  Optional<InstalledTask> installed() {
    return installed;
  }

  /** Makes an array of this graph stand for a slab's memory. */
  void point(TornadoNativeArray slot, TornadoSlab slab) {
    Pointer pointer = pointers.get(slot);
    if (pointer == null) {
      pointer = new Pointer(device.slotKeeper().keep(graph, slot));
      pointers.put(slot, pointer);
    }
    if (pointer.slabId != slab.graph().id()) {
      alias(graph, slot, slab.graph().graph, slab.array());
      pointer.slabId = slab.graph().id();
    }
  }

  /** Runs the task, which adds its stamps to the device's ledger, and waits for it. */
  void execute() {
    device.drain();
    Ledger deviceLedger = device.ledger();
    threadsWithQueues.add(Thread.currentThread().threadId());
    point(ledger, deviceLedger.slab());
    if (++results > RESULTS_KEPT) {
      // A derived plan shares the root's queue and code, and has a result list of its own.
      plan = root.withGridScheduler(grids);
      results = 0;
    }
    int stamps = task.restamp();
    plan.execute();
    deviceLedger.expect(stamps);
  }

  /** Frees the graph's code, queues and own buffers, but not the slabs that it points at. */
  void close() {
    TornadoDeviceContext context = device.hardware().getDeviceContext();
    long id = id();
    Runnable closing =
        () -> {
          pointers.forEach((slot, own) -> device.slotKeeper().restore(graph, slot, own.bookmark));
          unnoticed(context, root::freeDeviceMemory);
          classes.unload();
        };
    device.exclusively(
        () -> {
          device.drain();
          device.driver().run(closing);
          // That freed the driver thread's queue; each other thread can only free its own.
          device
              .driver()
              .leaveFor(threadsWithQueues, () -> unnoticed(context, () -> context.reset(id)));
        });
  }

  private void closeAfter(Throwable failure) {
    try {
      close();
    } catch (RuntimeException | Error e) {
      failure.addSuppressed(e);
    }
  }

  /** Freeing marks the device as reset, which makes the application's precompiled plans throw. */
  private static void unnoticed(TornadoDeviceContext context, Runnable freeing) {
    boolean wasReset = context.wasReset();
    freeing.run();
    if (!wasReset) {
      context.setResetToFalse();
    }
  }
}
