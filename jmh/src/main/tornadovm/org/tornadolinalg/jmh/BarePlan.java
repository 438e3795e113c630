package org.tornadolinalg.jmh;

import java.util.function.BiFunction;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A copy as a one-task TornadoVM plan with no transfers: the least that a launch can cost. */
public final class BarePlan implements BiFunction<String, Problem, Job> {
  /** The kernel. */
  public static void copy(KernelContext context, FloatArray source, FloatArray target) {
    target.set(context.globalIdx, source.get(context.globalIdx));
  }

  @Override
  public Job apply(String device, Problem problem) {
    FloatArray source = FloatArray.fromArray(problem.first().floats());
    FloatArray target = new FloatArray(source.getSize());
    TaskGraph graph =
        new TaskGraph("bare")
            .transferToDevice(DataTransferMode.FIRST_EXECUTION, source)
            .task("copy", BarePlan::copy, new KernelContext(), source, target)
            .transferToHost(DataTransferMode.UNDER_DEMAND, target);
    TornadoExecutionPlan root = new TornadoExecutionPlan(graph.snapshot());
    String[] parts = device.split(":", -1);
    if (parts.length == 3) {
      root.withDevice(
          TornadoExecutionPlan.getDevice(Integer.parseInt(parts[1]), Integer.parseInt(parts[2])));
    }
    TornadoExecutionPlan plan =
        root.withGridScheduler(new GridScheduler("bare.copy", new WorkerGrid1D(source.getSize())));
    return new Job(
        plan::execute,
        () -> {
          TornadoExecutionResult result = plan.execute();
          result.transferToHost(target);
          return Answers.widen(target.toHeapArray());
        },
        root::freeDeviceMemory);
  }
}
