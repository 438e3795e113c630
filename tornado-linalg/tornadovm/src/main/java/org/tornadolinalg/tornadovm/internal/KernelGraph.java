package org.tornadolinalg.tornadovm.internal;

import java.util.Optional;
import org.tornadolinalg.internal.kernel.tree.Listing;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;

/** A kernel with its one compiled graph, which serves arrays of any size in any slab. */
final class KernelGraph implements CompiledKernel {
  private final SharedDevice device;
  private final TaskClass code;
  private final SlottedTask task;
  private final Graph graph;
  private int users;
  private boolean closed;

  KernelGraph(SharedDevice device, TaskClass code) {
    this.device = device;
    this.code = code;
    task = new SlottedTask(device.task(code));
    graph = device.compiler().compile(code, (builder, source) -> task.addTo(builder, true, source));
  }

  TaskClass code() {
    return code;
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
          task.setArguments(buffers, arguments, extents);
          task.point(graph, buffers);
          graph.execute();
        });
  }

  @Override
  public String source() {
    return device
        .locked(() -> closed ? Optional.<String>empty() : graph.source())
        .orElseGet(() -> Listing.of(code.layout().program()));
  }

  @Override
  public void release() {
    device.exclusively(() -> users--);
  }
}
