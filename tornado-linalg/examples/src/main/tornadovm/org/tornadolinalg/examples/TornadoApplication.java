package org.tornadolinalg.examples;

import static org.tornadolinalg.Linalg.matmulInto;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.sum;

import java.util.Arrays;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.tornadovm.GraphTasks;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/**
 * A TornadoVM application with the library's operations between two tasks of its own: it turns link
 * counts into percentages of each row's total, in one task graph.
 */
public final class TornadoApplication {
  private TornadoApplication() {}

  /** The application's first task. It reads its array too, or TornadoVM would not upload it. */
  public static void dropSelfLinks(FloatArray counts, int n) {
    for (@Parallel int k = 0; k < n * n; k++) {
      counts.set(k, k % (n + 1) == 0 ? 0 : counts.get(k));
    }
  }

  /** The application's last task. */
  public static void toPercent(FloatArray shares) {
    for (@Parallel int i = 0; i < shares.getSize(); i++) {
      shares.set(i, 100 * shares.get(i));
    }
  }

  /** Returns the percentages of an n×n table of counts. A row with no links stays zero. */
  public static float[] percentages(int n, float... table) throws TornadoExecutionPlanException {
    GraphTasks.useSafeSettings();
    FloatArray counts = FloatArray.fromArray(table);
    FloatArray shares = new FloatArray(n * n);
    TaskGraph graph =
        new TaskGraph("links")
            .transferToDevice(DataTransferMode.EVERY_EXECUTION, counts)
            .task("before", TornadoApplication::dropSelfLinks, counts, n);

    GraphTasks tasks = GraphTasks.on(graph);
    Dense links = tasks.matrix(n, n, counts);
    matmulInto(pinv(sum(links, Axis.ACROSS).asDiagonal()), links, tasks.matrix(n, n, shares));

    graph
        .task("after", TornadoApplication::toPercent, shares)
        .transferToHost(DataTransferMode.EVERY_EXECUTION, shares);
    try (TornadoExecutionPlan plan = tasks.plan()) {
      plan.execute();
    }
    return shares.toHeapArray();
  }

  /** Prints the percentages of a small table. */
  public static void main(String[] arguments) throws TornadoExecutionPlanException {
    System.out.println(Arrays.toString(percentages(3, 9, 1, 3, 0, 5, 0, 2, 2, 7)));
  }
}
