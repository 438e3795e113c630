package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.tornadolinalg.internal.kernel.tree.Listing;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A kernel with its one compiled graph, which serves arrays of any size in any slab. */
final class KernelGraph implements CompiledKernel {
  private final SharedDevice device;
  private final TaskClass code;
  private final List<TornadoNativeArray> slots;
  private final Graph graph;
  private int users;
  private boolean closed;
  private int faultsSeen;

  KernelGraph(SharedDevice device, TaskClass code) {
    this.device = device;
    this.code = code;
    faultsSeen = device.faults();
    slots = code.layout().slotTypes().stream().map(type -> NativeArrays.create(type, 1)).toList();
    Consumer<TaskGraph> sendSlots = own -> own.transferToDevice(FIRST_EXECUTION, slots.toArray());
    graph = device.compiler().compile(new Graph.Recipe(code, slots, sendSlots, _ -> {}));
  }

  void close() {
    closed = true;
    graph.close();
  }

  void retain() {
    users++;
  }

  boolean isInUse() {
    return users > 0;
  }

  @Override
  public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
    device.execute(
        code.layout().program().name(),
        () -> {
          if (closed) {
            launchSuccessor(buffers, arguments, extents);
            return;
          }
          TornadoSlab[] slabs = new TornadoSlab[slots.size()];
          for (int b = 0; b < buffers.length; b++) {
            TornadoSlab slab = (TornadoSlab) buffers[b].slab();
            slabs[code.layout().slotOf(b)] = slab;
            graph.task().place(b, slab.padding() + buffers[b].offset());
          }
          graph.task().setArguments(arguments, extents);
          run(slabs);
        });
  }

  /** A recording may outlive the cache's entry for one of its kernels. */
  private void launchSuccessor(Buffer[] buffers, long[] arguments, int[] extents) {
    KernelGraph successor = device.kernels().acquire(code);
    try {
      successor.launch(buffers, arguments, extents);
    } finally {
      successor.release();
    }
  }

  private void run(TornadoSlab[] slabs) {
    Optional<LaunchQueue> queue = device.queue();
    Optional<InstalledTask> installed = graph.installed();
    if (queue.isPresent() && installed.isPresent()) {
      enqueue(queue.get(), installed.get(), slabs);
      return;
    }
    for (int s = 0; s < slabs.length; s++) {
      graph.point(slots.get(s), slabs[s]);
    }
    graph.execute();
  }

  /** The task's arrays are the ledger, its numbers, then its slots. */
  private void enqueue(LaunchQueue queue, InstalledTask installed, TornadoSlab[] slabs) {
    Task task = graph.task();
    List<TornadoNativeArray> numbers = task.numbers();
    installed.bind(0, device.ledger().slab().handle());
    for (int s = 0; s < slabs.length; s++) {
      installed.bind(1 + numbers.size() + s, slabs[s].handle());
    }
    device.ledger().expect(task.restamp());
    // What a fault has spoilt may be the one transfer of the constants.
    List<TornadoNativeArray> sent = faultsSeen == device.faults() ? task.resent() : numbers;
    faultsSeen = device.faults();
    queue.add(
        () -> {
          for (TornadoNativeArray array : sent) {
            queue.write(array.getSegmentWithHeader(), installed.buffer(1 + numbers.indexOf(array)));
          }
          queue.launch(installed.kernel(), task.grid().getGlobalWork(), task.grid().getLocalWork());
        });
  }

  @Override
  public String source() {
    return device
        .locked(
            () ->
                closed
                    ? Optional.<String>empty()
                    : graph.installed().flatMap(InstalledTask::source))
        .orElseGet(() -> Listing.of(code.layout().program()));
  }

  @Override
  public void release() {
    device.exclusively(() -> users--);
  }
}
