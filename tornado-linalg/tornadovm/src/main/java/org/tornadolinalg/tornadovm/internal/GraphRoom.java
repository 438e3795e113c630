package org.tornadolinalg.tornadovm.internal;

import org.tornadolinalg.NotRecordableException;

/**
 * Counts what tasks take of the fixed tables in which TornadoVM keeps a graph. When one overflows,
 * TornadoVM throws late and does not say why.
 */
final class GraphRoom {
  private static final int TASK_LIST_BYTES = 8192;
  private static final int NODES = 1024;

  private int tasks;
  private int arguments;
  private int writes;

  /** Takes the room for a task in a graph that then has so many arrays, or throws. */
  void take(int taskArguments, int writtenArguments, int arrays) {
    tasks++;
    arguments += taskArguments;
    writes += writtenArguments;
    check(arrays);
  }

  /** Throws unless the tasks fit into a graph with so many arrays. */
  void check(int arrays) {
    // An array is a node, and so are its upload and its release; a few more are downloaded.
    // A task is two, and one more for each array that it writes.
    int nodes = 16 + 3 * arrays + 2 * tasks + writes;
    if (15 * tasks + 5 * arguments > TASK_LIST_BYTES || nodes > NODES) {
      throw full("");
    }
    int instructionBytes = 128 + 33 * tasks + 10 * arguments + 44 * arrays;
    if (instructionBytes > Settings.graphBytes()) {
      throw full(", or start the JVM with -Dtornado.tvm.maxbytecodesize=" + Settings.GRAPH_BYTES);
    }
  }

  /** For when the application's own tasks, which cannot be counted, have taken the room. */
  NotRecordableException exhausted() {
    arguments = TASK_LIST_BYTES;
    return full("");
  }

  private NotRecordableException full(String otherWay) {
    return new NotRecordableException(
        "TornadoVM holds no more tasks in this graph, which has %d of the library's; go on in a second TaskGraph%s"
            .formatted(tasks, otherWay));
  }
}
