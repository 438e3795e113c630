package org.tornadolinalg.tests.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.mapInto;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.tornadovm.GraphTasks;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;

/** An application's graph runs to its end, or is refused as it is written. */
@Tag("tornado")
class LongGraphTest {
  /** The steps either share all their arrays, or have a number and a result each. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theLongestGraphThatIsAcceptedRunsEveryTask(boolean inPlace)
      throws TornadoExecutionPlanException {
    int longest = longestAccepted(inPlace);
    assertThat(longest).isGreaterThan(90);
    DoubleArray values = DoubleArray.fromElements(0, 0.5);
    try (TornadoExecutionPlan plan = chain(values, longest, inPlace).plan()) {
      plan.execute();
    }
    double total = inPlace ? longest : longest * (longest + 1.0) / 2;
    assertThat(values.toHeapArray()).containsExactly(total, total + 0.5);
  }

  @Test
  void aGraphThatLostATaskCannotBeRun() {
    GraphTasks.useSafeSettings();
    GraphTasks tasks = GraphTasks.on(new TaskGraph("overfull"));
    DeviceVector x = tasks.vector(new DoubleArray(2));
    assertThatThrownBy(() -> addSteps(x, 1000, true))
        .isInstanceOf(NotRecordableException.class)
        .hasMessageContaining("second TaskGraph");
    assertThatThrownBy(tasks::plan).isInstanceOf(NotRecordableException.class);
  }

  private static int longestAccepted(boolean inPlace) {
    int steps = 0;
    for (int more = 256; more > 0; more /= 2) {
      try {
        chain(new DoubleArray(2), steps + more, inPlace).plan();
        steps += more;
      } catch (NotRecordableException _) {
        // Half as many more are tried next.
      }
    }
    return steps;
  }

  private static GraphTasks chain(DoubleArray values, int steps, boolean inPlace) {
    GraphTasks.useSafeSettings();
    TaskGraph graph = new TaskGraph("chain").transferToDevice(EVERY_EXECUTION, values);
    GraphTasks tasks = GraphTasks.on(graph);
    addSteps(tasks.vector(values), steps, inPlace);
    graph.transferToHost(EVERY_EXECUTION, values);
    return tasks;
  }

  private static void addSteps(DeviceVector x, int steps, boolean inPlace) {
    DeviceVector y = x;
    for (int step = 1; step <= steps; step++) {
      double addend = inPlace ? 1 : step;
      y = inPlace ? mapInto(v -> v.plus(addend), y, y) : map(v -> v.plus(addend), y);
    }
    copy(y, x);
  }
}
