package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.kernel.tree.Reg;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** One use of a kernel in a task graph: its arrays of numbers, and its grid. */
final class Task {
  /** A float holds every integer up to here. */
  private static final int LARGEST_STAMP = 1 << 24;

  private final TaskClass code;
  private final TaskLayout layout;
  private final List<DType> numberTypes;
  private final List<TornadoNativeArray> numbers = new ArrayList<>();
  private final List<TornadoNativeArray> resent = new ArrayList<>();
  private final IntArray ints;
  private final int groupSize;
  private final WorkerGrid1D grid;
  private int stamp = 1;

  /** Makes a task whose items, unless the kernel has groups of its own, run in groups of a size. */
  Task(TaskClass code, int elementGroupSize) {
    this.code = code;
    layout = code.layout();
    numberTypes = layout.numberTypes();
    Map<Reg, Long> constants = layout.program().constants();
    for (DType type : numberTypes) {
      int position = layout.firstNumber(type);
      TornadoNativeArray array = NativeArrays.create(type, position + layout.numbers(type).size());
      NativeArrays.setInteger(array, 0, type.isFloating() ? 1 : 0);
      NativeArrays.setInteger(array, TaskLayout.STAMP, stamp);
      for (Reg reg : layout.numbers(type)) {
        NativeArrays.set(array, position++, constants.getOrDefault(reg, 0L));
      }
      numbers.add(array);
    }
    ints = (IntArray) numbers.get(numberTypes.indexOf(DType.I32));
    groupSize = layout.program().isGrouped() ? layout.program().groupSize() : elementGroupSize;
    grid = new WorkerGrid1D(groupSize);
    grid.setLocalWork(groupSize, 1, 1);
  }

  TaskClass code() {
    return code;
  }

  WorkerGrid1D grid() {
    return grid;
  }

  /** Sets where a buffer starts in its slot's array, in bytes. */
  void place(int buffer, long byteOffset) {
    int size = layout.program().buffers().get(buffer).type().byteSize();
    ints.set(layout.firstBase() + buffer, Math.toIntExact(byteOffset / size));
  }

  void setArguments(long[] arguments, int[] extents) {
    Program program = layout.program();
    long count = 1;
    for (int d = 0; d < extents.length; d++) {
      ints.set(TaskLayout.FIRST_EXTENT + d, extents[d]);
      count *= extents[d];
    }
    ints.set(TaskLayout.COUNT, Math.toIntExact(count));
    // A grid that is no multiple of the group would run nothing, and throw nothing.
    long groups = program.isGrouped() ? count : Math.ceilDiv(count, groupSize);
    grid.setGlobalWork(groups * groupSize, 1, 1);
    for (int n = 0; n < numbers.size(); n++) {
      int position = layout.firstNumber(numberTypes.get(n));
      for (Reg reg : layout.numbers(numberTypes.get(n))) {
        Integer argument = program.parameters().get(reg);
        if (argument != null) {
          NativeArrays.set(numbers.get(n), position, arguments[argument]);
        }
        position++;
      }
    }
  }

  /** Stamps the numbers that are sent each time anew, and returns the sum of all the stamps. */
  int restamp() {
    stamp = stamp % LARGEST_STAMP + 1;
    for (TornadoNativeArray array : resent) {
      NativeArrays.setInteger(array, TaskLayout.STAMP, stamp);
    }
    return resent.size() * stamp + numbers.size() - resent.size();
  }

  /** Exchanges arrays of numbers, which must not change again, for equal ones. */
  void shareNumbers(UnaryOperator<TornadoNativeArray> equal) {
    numbers.replaceAll(equal);
  }

  /** Returns the arrays of numbers that are sent for each run. */
  List<TornadoNativeArray> resent() {
    return resent;
  }

  /** Returns the arrays of numbers. */
  List<TornadoNativeArray> numbers() {
    return numbers;
  }

  /**
   * Adds the task and the transfers of its numbers to a graph, and its grid to a scheduler.
   *
   * @param rebound whether the arguments change after the graph's first execution
   * @param source a file of the device source that TornadoVM generated earlier, to use as it is
   */
  void addTo(
      TaskList list,
      String id,
      List<TornadoNativeArray> slots,
      boolean rebound,
      @Nullable Path source) {
    TaskGraph graph = list.graph();
    for (int n = 0; n < numbers.size(); n++) {
      DType type = numberTypes.get(n);
      boolean changes =
          type == DType.I32
              || layout.numbers(type).stream().anyMatch(layout.program().parameters()::containsKey);
      if (rebound && changes) {
        resent.add(numbers.get(n));
        graph.transferToDevice(EVERY_EXECUTION, numbers.get(n));
      } else {
        sendOnce(graph, numbers.get(n));
      }
    }
    sendOnce(graph, list.ledger());
    // The context is never sent, but it gets a buffer, which is freed only if it is listed.
    sendOnce(graph, list.context());
    List<Object> arguments = new ArrayList<>(List.of(list.context(), list.ledger()));
    arguments.addAll(numbers);
    arguments.addAll(slots);
    requireDistinctHashCodes(graph);
    list.grids().addWorkerGrid(graph.getTaskGraphName() + "." + id, grid);
    if (source == null) {
      graph.addTask(code.task(list.classes(), id, arguments));
      return;
    }
    AccessorParameters accessors = new AccessorParameters(arguments.size());
    int firstSlot = arguments.size() - slots.size();
    for (int p = 0; p < arguments.size(); p++) {
      boolean written = p == 1 || (p >= firstSlot && layout.isWritten(p - firstSlot));
      accessors.set(p, arguments.get(p), written ? Access.READ_WRITE : Access.READ_ONLY);
    }
    graph.prebuiltTask(id, code.entryPoint(), source.toString(), accessors);
  }

  private static void sendOnce(TaskGraph graph, Object shared) {
    if (!graph.getArgumentsLookup().contains(shared)) {
      graph.transferToDevice(FIRST_EXECUTION, shared);
    }
  }

  /**
   * TornadoVM takes two arrays with one hash code for one array; chance alone makes such a pair.
   */
  private static void requireDistinctHashCodes(TaskGraph graph) {
    Set<Object> arrays = graph.getArgumentsLookup();
    if (arrays.stream().map(Object::hashCode).distinct().count() < arrays.size()) {
      throw new KernelException(
          "two arrays of a task graph have one hash code, and TornadoVM would mix them up; try again");
    }
  }
}
