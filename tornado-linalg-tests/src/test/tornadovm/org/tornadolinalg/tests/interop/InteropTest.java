package org.tornadolinalg.tests.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kronInto;
import static org.tornadolinalg.Linalg.mapInto;
import static org.tornadolinalg.Linalg.matmulInto;
import static org.tornadolinalg.Linalg.pinv;
import static org.tornadolinalg.Linalg.sum;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.examples.TornadoApplication;
import org.tornadolinalg.tests.support.OnDevice;
import org.tornadolinalg.tornadovm.GraphTasks;
import org.tornadolinalg.tornadovm.TornadoArrays;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/** The library inside an application that has arrays and task graphs of its own. */
@Tag("tornado")
public class InteropTest extends OnDevice {
  public static void addOne(DoubleArray values) {
    for (@Parallel int i = 0; i < values.getSize(); i++) {
      values.set(i, values.get(i) + 1);
    }
  }

  @Test
  void copiesToAndFromEachArrayClass() {
    assertThat(
            TornadoArrays.copy(
                    TornadoArrays.matrix(DEVICE, 2, 2, FloatArray.fromElements(1, 2, 3, 4))
                        .transpose(),
                    new FloatArray(4))
                .toHeapArray())
        .containsExactly(1, 3, 2, 4);
    assertThat(
            TornadoArrays.copy(
                    TornadoArrays.vector(DEVICE, DoubleArray.fromElements(0.1, -2)),
                    new DoubleArray(2))
                .toHeapArray())
        .containsExactly(0.1, -2);
    assertThat(
            TornadoArrays.copy(
                    TornadoArrays.vector(DEVICE, IntArray.fromElements(7, -8, 9)), new IntArray(3))
                .toHeapArray())
        .containsExactly(7, -8, 9);
    assertThat(
            TornadoArrays.copy(
                    TornadoArrays.vector(DEVICE, LongArray.fromElements(Long.MAX_VALUE)),
                    new LongArray(1))
                .get(0))
        .isEqualTo(Long.MAX_VALUE);
    assertThatThrownBy(() -> TornadoArrays.copy(DEVICE.zeroVector(F64, 2), new FloatArray(2)))
        .isInstanceOf(InvalidArgumentException.class);
    assertThatThrownBy(() -> TornadoArrays.copy(DEVICE.zeroVector(F32, 2), new FloatArray(3)))
        .isInstanceOf(ShapeException.class);
    assertThatThrownBy(() -> TornadoArrays.vector(DEVICE, new ShortArray(1)))
        .isInstanceOf(InvalidArgumentException.class);
  }

  @Test
  void operationsRunBetweenTheApplicationsOwnTasks() throws TornadoExecutionPlanException {
    DoubleArray a = DoubleArray.fromElements(0, 1, 2, 3, 4, 5);
    FloatArray weights = FloatArray.fromElements(4, 0);
    DoubleArray gram = new DoubleArray(4);
    DoubleArray product = new DoubleArray(16);
    DoubleArray total = new DoubleArray(1);
    DoubleArray framed = DoubleArray.fromElements(9, 9, 9, 9);
    TaskGraph graph =
        new TaskGraph("application")
            .transferToDevice(DataTransferMode.EVERY_EXECUTION, a, weights, framed)
            .task("before", InteropTest::addOne, a);

    GraphTasks tasks = GraphTasks.on(graph);
    Dense matrix = tasks.matrix(2, 3, a);
    Dense square = matmulInto(matrix, matrix.transpose(), tasks.matrix(2, 2, gram));
    Diagonal inverse = pinv(tasks.vector(weights).asDiagonal());
    Dense big = kronInto(inverse, square.transpose(), tasks.matrix(4, 4, product));
    copy(sum(mapInto(x -> x.times(2), big, big)), tasks.scalar(total));
    copy(inverse, tasks.matrix(2, 2, framed).diagonal().asDiagonal());
    assertThatThrownBy(() -> pinv(square)).isInstanceOf(NotRecordableException.class);

    graph
        .task("after", InteropTest::addOne, total)
        .transferToHost(DataTransferMode.EVERY_EXECUTION, gram, product, total, framed);
    try (TornadoExecutionPlan plan = tasks.plan()) {
      plan.execute();
      assertThat(gram.toHeapArray()).containsExactly(14, 32, 32, 77);
      assertThat(product.toHeapArray())
          .containsExactly(7, 16, 0, 0, 16, 38.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      assertThat(total.get(0)).isEqualTo(77.5 + 1);
      assertThat(framed.toHeapArray()).containsExactly(0.25, 9, 9, 0);

      a.init(0);
      weights.set(1, 2);
      plan.execute();
      assertThat(total.get(0)).isEqualTo(2 * (0.25 + 0.5) * 12 + 1);
    }
  }

  @Test
  void theExampleApplication() throws TornadoExecutionPlanException {
    assertThat(TornadoApplication.percentages(3, 9, 1, 3, 0, 5, 0, 2, 2, 7))
        .containsExactly(0, 25, 75, 0, 0, 0, 50, 50, 0);
  }
}
