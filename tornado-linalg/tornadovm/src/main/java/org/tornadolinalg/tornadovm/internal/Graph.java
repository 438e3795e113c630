package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.KernelException;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A task graph that is compiled once and executed many times, its slots pointed at slabs. */
final class Graph {
  /** A plan keeps about 400 bytes for each execution. */
  private static final int RESULTS_KEPT = 256;

  private static final AtomicLong GRAPHS = new AtomicLong();

  private final TornadoDevice device;
  private final ImmutableTaskGraph graph;
  private final GridScheduler grids;
  private final IntArray ledger;
  private final int taskCount;
  private final TornadoExecutionPlan root;
  private final IdentityHashMap<TornadoNativeArray, TornadoSlab> targets = new IdentityHashMap<>();
  private TornadoExecutionPlan plan;
  private int results;

  /** Collects a graph's tasks and transfers. */
  static final class Builder {
    private final TaskGraph graph = new TaskGraph("linalg" + GRAPHS.getAndIncrement());
    private final GridScheduler grids = new GridScheduler();
    private final IntArray ledger = new IntArray(Ledger.WORDS);
    private final List<Task> tasks = new ArrayList<>();

    Builder() {
      graph.transferToDevice(FIRST_EXECUTION, ledger);
    }

    /** Returns the graph, for the transfers of the arrays that the caller supplies. */
    TaskGraph graph() {
      return graph;
    }

    void add(Task task, List<TornadoNativeArray> slots, boolean rebound, @Nullable Path source) {
      String id = "t" + tasks.size();
      task.addTo(graph, id, ledger, slots, rebound, source);
      grids.addWorkerGrid(graph.getTaskGraphName() + "." + id, task.grid());
      tasks.add(task);
    }

    /**
     * Compiles the graph by running it with its gate closed, which also spends each slot's one
     * transfer before the slot points at real data.
     */
    Graph compile(TornadoDevice device, boolean printSource) {
      graph.transferToHost(UNDER_DEMAND, ledger);
      Graph compiled = new Graph(this, device);
      if (printSource) {
        compiled.root.withPrintKernel();
      }
      compiled.plan.execute().transferToHost(ledger);
      if (ledger.get(Ledger.LAUNCHES) != tasks.size()) {
        throw new KernelException(
            "the driver refused to launch it; its error code is on standard output");
      }
      if (tasks.stream().anyMatch(task -> task.grid().getLocalWork() == null)) {
        throw new KernelException("its work group is too large for the device");
      }
      return compiled;
    }
  }

  private Graph(Builder builder, TornadoDevice device) {
    this.device = device;
    graph = builder.graph.snapshot();
    grids = builder.grids;
    ledger = builder.ledger;
    taskCount = builder.tasks.size();
    root = new TornadoExecutionPlan(graph);
    root.withDevice(device);
    root.withCompilerFlags(TornadoVMBackendType.OPENCL, Settings.OPENCL_FLAGS);
    plan = root.withGridScheduler(grids);
  }

  /** Makes an array of this graph stand for a slab's memory. */
  void point(TornadoNativeArray slot, TornadoSlab slab) {
    if (!slab.equals(targets.get(slot))) {
      new TornadoExecutionPlan(graph, slab.graph().graph)
          .mapOnDeviceMemoryRegion(slot, slab.array(), 0, 1, 0);
      targets.put(slot, slab);
    }
  }

  /** Runs the tasks, counting them in the device's ledger, and waits for them. */
  void execute(Ledger deviceLedger) {
    point(ledger, deviceLedger.slab());
    if (++results > RESULTS_KEPT) {
      // A derived plan shares the root's queue and code, and has a result list of its own.
      plan = root.withGridScheduler(grids);
      results = 0;
    }
    plan.execute();
    deviceLedger.expect(taskCount);
  }

  /** Points every slot at a slab that may be lost, since closing frees what slots point at. */
  void abandonSlotsTo(TornadoSlab sacrifice) {
    List.copyOf(targets.keySet()).forEach(slot -> point(slot, sacrifice));
  }

  /** Frees the graph's code, queue and buffers. */
  void close() {
    boolean wasReset = device.getDeviceContext().wasReset();
    root.freeDeviceMemory();
    if (!wasReset) {
      // Left set, this mark makes the application's own precompiled plans throw.
      device.getDeviceContext().setResetToFalse();
    }
  }
}
