package org.tornadolinalg.tornadovm;

import java.util.IdentityHashMap;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceScalar;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Range;
import org.tornadolinalg.tornadovm.internal.GraphBackend;
import org.tornadolinalg.tornadovm.internal.NativeArrays;
import org.tornadolinalg.tornadovm.internal.Settings;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Adds operations to an application's own task graph, over its own arrays and between its own
 * tasks.
 *
 * <p>Wrap TornadoVM's arrays with {@link #matrix}, {@link #vector} and {@link #scalar}, and call
 * {@code Linalg} on them: each call appends its tasks to the graph, and computes nothing yet. The
 * application lists its own arrays in the graph's transfers as usual; results that it has not given
 * a destination stay on the device. An operation that needs a host read throws {@link
 * org.tornadolinalg.NotRecordableException}, and so does one for which TornadoVM has no more room
 * in the graph. Like a task graph, this class is for one thread.
 */
public final class GraphTasks {
  private final TaskGraph graph;
  private final GridScheduler grids = new GridScheduler();
  private final GraphBackend backend;
  private final Device device;
  private final IdentityHashMap<TornadoNativeArray, DeviceVector> wrapped = new IdentityHashMap<>();

  private GraphTasks(TaskGraph graph, TornadoDevice target) {
    this.graph = graph;
    backend = new GraphBackend(graph, grids, target);
    device = backend.open();
  }

  /**
   * Gives TornadoVM the settings that correct results need. Call it before any other use of
   * TornadoVM, or start the JVM with the flags that its exception names.
   *
   * @throws org.tornadolinalg.DeviceUnavailableException if TornadoVM already runs with others
   */
  public static void useSafeSettings() {
    Settings.requireSafe();
  }

  /**
   * Returns the writer of a graph for TornadoVM's default device, after {@link #useSafeSettings}.
   * If the library refuses that device's back end, it is for the best device that it accepts.
   */
  public static GraphTasks on(TaskGraph graph) {
    useSafeSettings();
    return new GraphTasks(graph, GraphBackend.defaultTarget());
  }

  /** Returns the writer of a graph for a given device, whose limits shape the kernels. */
  public static GraphTasks on(TaskGraph graph, TornadoDevice target) {
    useSafeSettings();
    return new GraphTasks(graph, target);
  }

  /** Returns an array as a vector of its own real type. */
  public DeviceVector vector(TornadoNativeArray values) {
    return vector(NativeArrays.typeOf(values), values);
  }

  /** Returns an array as a vector of its own type, or of the complex type with such parts. */
  public DeviceVector vector(DType dtype, TornadoNativeArray values) {
    HostArray host =
        TornadoArrays.asHostArray(dtype, values, values.getSize() / (dtype.isComplex() ? 2 : 1));
    // One vector for each array, so that an operation sees when its operands overlap.
    DeviceVector whole =
        wrapped.computeIfAbsent(values, _ -> backend.adopt(values, () -> device.vector(host)));
    if (whole.dtype() != dtype) {
      throw new InvalidArgumentException(
          "this array is already in the graph as "
              + whole.dtype()
              + ", so it cannot also be "
              + dtype);
    }
    return whole.slice(Range.all());
  }

  /** Returns an array as a row-major matrix of its own real type. */
  public Dense matrix(int rows, int cols, TornadoNativeArray values) {
    return vector(values).reshape(rows, cols);
  }

  /** Returns an array of one number as the destination of a reduction, or as an operand. */
  public DeviceScalar scalar(TornadoNativeArray value) {
    return vector(value).asScalar();
  }

  /** Returns the device on which to make constants and temporaries for this graph. */
  public Device device() {
    return device;
  }

  /** Returns the scheduler that holds these tasks' grids. Add the grids of your own tasks to it. */
  public GridScheduler gridScheduler() {
    return grids;
  }

  /** Takes a snapshot of the graph, and returns its plan, configured. */
  public TornadoExecutionPlan plan() {
    return configure(new TornadoExecutionPlan(graph.snapshot()));
  }

  /**
   * Gives a plan that holds the graph its device, grids and exact arithmetic. Without, results are
   * wrong.
   *
   * @throws org.tornadolinalg.NotRecordableException if the graph is larger than TornadoVM can run
   * @throws org.tornadolinalg.OutOfDeviceMemoryException if the driver has no room for the results
   */
  public TornadoExecutionPlan configure(TornadoExecutionPlan plan) {
    backend.configure(plan);
    return plan;
  }
}
