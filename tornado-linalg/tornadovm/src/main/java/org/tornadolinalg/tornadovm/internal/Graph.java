package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.KernelException;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoDeviceContext;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A task graph that is compiled once and executed many times, its slots pointed at slabs. */
final class Graph {
  /** A plan keeps about 400 bytes for each execution. */
  private static final int RESULTS_KEPT = 256;

  private static final AtomicLong GRAPHS = new AtomicLong();

  private final SharedDevice device;
  private final ImmutableTaskGraph graph;
  private final GridScheduler grids;
  private final IntArray ledger;
  private final LoadedTasks classes;
  private final String name;
  private final List<Task> tasks;
  private final TornadoExecutionPlan root;
  private final IdentityHashMap<TornadoNativeArray, Pointer> pointers = new IdentityHashMap<>();
  private final Set<Long> threadsWithQueues = new HashSet<>();
  private TornadoExecutionPlan plan;
  private int results;

  /** A slot's own buffer, and the slab that it points at: a number, which keeps no slab alive. */
  private static final class Pointer {
    final IntArray bookmark;
    long slabId = -1;

    Pointer(IntArray bookmark) {
      this.bookmark = bookmark;
    }
  }

  /** Collects a graph's tasks and transfers. */
  static final class Builder {
    private final TaskGraph graph = new TaskGraph("linalg" + GRAPHS.getAndIncrement());
    private final TaskList list = new TaskList(graph, new GridScheduler());
    private final IntArray ledger = list.ledger();
    private final List<Task> tasks = new ArrayList<>();

    /** Returns the graph, for the transfers of the arrays that the caller supplies. */
    TaskGraph graph() {
      return graph;
    }

    void add(Task task, List<TornadoNativeArray> slots, boolean rebound, @Nullable Path source) {
      task.addTo(list, "t" + tasks.size(), slots, rebound, source);
      tasks.add(task);
    }

    /**
     * Compiles the graph by running it with its gate closed, which also spends each slot's one
     * transfer before the slot points at real data.
     */
    Graph compile(SharedDevice device) {
      Buffers.requireRoom(device.hardware(), graph.getArgumentsLookup());
      graph.transferToHost(UNDER_DEMAND, ledger);
      Graph compiled = new Graph(this, device);
      try {
        compiled.plan.execute().transferToHost(ledger);
        requireLaunched();
      } catch (RuntimeException | Error failure) {
        compiled.closeAfter(failure);
        throw failure;
      }
      return compiled;
    }

    private void requireLaunched() {
      if (ledger.get(Ledger.LAUNCHES) != tasks.size()) {
        throw new KernelException(
            "the driver refused to launch it; its error code is on standard output");
      }
      if (tasks.stream().anyMatch(task -> task.grid().getLocalWork() == null)) {
        throw new KernelException("its work group is too large for the device");
      }
    }
  }

  private Graph(Builder builder, SharedDevice device) {
    this.device = device;
    graph = builder.graph.snapshot();
    grids = builder.list.grids();
    classes = builder.list.classes();
    ledger = builder.ledger;
    name = builder.graph.getTaskGraphName();
    tasks = builder.tasks;
    root = new TornadoExecutionPlan(graph);
    plan = Settings.configure(root, device.hardware(), grids);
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

  /** Returns the device source of the first task. */
  Optional<String> source() {
    return Internals.source(
        device.hardware(), id(), name + ".t0", tasks.getFirst().code().entryPoint());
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

  /** Runs the tasks, which add their stamps to the device's ledger, and waits for them. */
  void execute() {
    Ledger deviceLedger = device.ledger();
    threadsWithQueues.add(Thread.currentThread().threadId());
    point(ledger, deviceLedger.slab());
    if (++results > RESULTS_KEPT) {
      // A derived plan shares the root's queue and code, and has a result list of its own.
      plan = root.withGridScheduler(grids);
      results = 0;
    }
    int stamps = 0;
    for (Task task : tasks) {
      stamps += task.restamp();
    }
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
