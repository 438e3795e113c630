package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.spi.Buffer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A task whose array parameters are slots, which are pointed at slabs before it runs. */
final class SlottedTask {
  private final Task task;
  private final List<TornadoNativeArray> slots;

  SlottedTask(Task task) {
    this.task = task;
    slots =
        task.code().layout().slotTypes().stream()
            .map(type -> NativeArrays.create(type, 1))
            .toList();
  }

  void addTo(Graph.Builder builder, boolean rebound, @Nullable Path source) {
    builder.graph().transferToDevice(FIRST_EXECUTION, slots.toArray());
    builder.add(task, slots, rebound, source);
  }

  void setArguments(Buffer[] buffers, long[] arguments, int[] extents) {
    for (int b = 0; b < buffers.length; b++) {
      task.place(b, ((TornadoSlab) buffers[b].slab()).padding() + buffers[b].offset());
    }
    task.setArguments(arguments, extents);
  }

  void point(Graph graph, Buffer[] buffers) {
    for (int b = 0; b < buffers.length; b++) {
      graph.point(slots.get(task.code().layout().slotOf(b)), (TornadoSlab) buffers[b].slab());
    }
  }
}
