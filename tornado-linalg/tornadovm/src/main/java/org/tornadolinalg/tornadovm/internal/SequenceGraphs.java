package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayList;
import java.util.List;
import org.tornadolinalg.internal.spi.Invocation;
import org.tornadolinalg.internal.spi.Sequence;

/** Recorded launches as task graphs of many tasks, each graph with one synchronisation. */
final class SequenceGraphs implements Sequence {
  /** TornadoVM's fixed tables hold few more tasks of 20 arguments. */
  private static final int MOST_TASKS = 32;

  /** TornadoVM's instructions for a task of 20 arguments take no more. */
  private static final int BYTES_PER_TASK = 1344;

  private final int tasksPerGraph =
      Math.clamp(Settings.graphBytes() / BYTES_PER_TASK, 1, MOST_TASKS);
  private final SharedDevice device;
  private final List<SlottedTask> tasks = new ArrayList<>();
  private final List<Graph> graphs = new ArrayList<>();

  SequenceGraphs(SharedDevice device, List<Invocation> launches) {
    this.device = device;
    try {
      for (int first = 0; first < launches.size(); first += tasksPerGraph) {
        List<Invocation> part =
            launches.subList(first, Math.min(first + tasksPerGraph, launches.size()));
        graphs.add(
            device
                .compiler()
                .compile(
                    "a recorded computation",
                    builder -> part.forEach(launch -> add(builder, launch))));
      }
    } catch (RuntimeException e) {
      release();
      throw e;
    }
  }

  private void add(Graph.Builder builder, Invocation launch) {
    TaskClass code = ((KernelGraph) launch.kernel()).code();
    SlottedTask task = new SlottedTask(device.task(code));
    task.setArguments(launch.buffers(), launch.arguments(), launch.extents());
    // Never prebuilt: in a graph of several such tasks, TornadoVM runs the first's code for all.
    task.addTo(builder, launch.rebound(), null);
    tasks.add(task);
  }

  @Override
  public void run(List<Invocation> current) {
    device.execute(
        "a recorded computation",
        () -> {
          for (int t = 0; t < tasks.size(); t++) {
            Invocation launch = current.get(t);
            if (launch.rebound()) {
              tasks.get(t).setArguments(launch.buffers(), launch.arguments(), launch.extents());
            }
            tasks.get(t).point(graphs.get(taskGraphOf(t)), launch.buffers());
          }
          graphs.forEach(Graph::execute);
        });
  }

  @Override
  public int taskGraphOf(int launch) {
    return launch / tasksPerGraph;
  }

  @Override
  public void release() {
    graphs.forEach(Graph::close);
    graphs.clear();
  }
}
