package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.BufferOverflowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceUnavailableException;
import org.tornadolinalg.NotRecordableException;
import org.tornadolinalg.internal.kernel.tree.Listing;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Description;
import org.tornadolinalg.internal.spi.Slab;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** A device that runs nothing: each launch becomes a task of an application's own graph. */
public final class GraphBackend implements Backend {
  private static final AtomicLong TASKS = new AtomicLong();

  private final TaskGraph graph;
  private final TaskList list;
  private final TornadoDevice target;
  private final Description description;
  private final GraphRoom room = new GraphRoom();
  private final Map<List<Object>, TornadoNativeArray> numbersByValue = new HashMap<>();
  private final List<TornadoNativeArray> ownArrays = new ArrayList<>();
  private @Nullable TornadoNativeArray adopting;

  public GraphBackend(TaskGraph graph, GridScheduler grids, TornadoDevice target) {
    this.graph = graph;
    list = new TaskList(graph, grids);
    this.target = target;
    Hardware.refusalOf(target)
        .ifPresent(
            reason -> {
              throw new DeviceUnavailableException(reason);
            });
    description = Hardware.describe(target, TornadoProvider.GRAPH);
    list.ledger().set(Ledger.GATE, 1);
  }

  /** Returns TornadoVM's default device, or the best other if kernels are not run on that. */
  public static TornadoDevice defaultTarget() {
    TornadoDevice usual = TornadoExecutionPlan.DEFAULT_DEVICE;
    return Hardware.refusalOf(usual).isEmpty() ? usual : TornadoProvider.hardware().best();
  }

  /** Returns the device whose operations this back end writes down. */
  public Device open() {
    return TornadoProvider.deviceOver(this);
  }

  /**
   * Makes the upload that {@code upload} asks for stand for an application's array, with no copy.
   */
  public <T> T adopt(TornadoNativeArray array, Supplier<T> upload) {
    adopting = array;
    try {
      return upload.get();
    } finally {
      adopting = null;
    }
  }

  /** Gives a plan the device, grids and compiler flags that the tasks were made for. */
  public void configure(TornadoExecutionPlan plan) {
    room.check(graph.getArgumentsLookup().size());
    Buffers.requireRoom(target, ownArrays);
    Settings.configure(plan, target, list.grids());
  }

  /** One array of the graph. A temporary gets its class when a task first uses it. */
  private final class GraphArray implements Slab {
    private final long bytes;
    private @Nullable TornadoNativeArray array;
    private @Nullable MemorySegment constant;

    GraphArray(long bytes) {
      this.bytes = bytes;
    }

    TornadoNativeArray as(DType type) {
      if (array == null) {
        array = NativeArrays.create(type, (int) (bytes / type.byteSize()));
        if (constant != null) {
          array.getSegment().copyFrom(constant);
        }
        graph.transferToDevice(FIRST_EXECUTION, array);
        ownArrays.add(array);
      }
      // Only the gathering of very many operands reads an array as another type.
      if (NativeArrays.typeOf(array) != type) {
        throw tooManyOperands();
      }
      return array;
    }

    @Override
    public void free() {
      // The graph holds the array, and its plan frees it.
    }
  }

  @Override
  public Description description() {
    return description;
  }

  @Override
  public long capacity() {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean isDeferred() {
    return true;
  }

  @Override
  public Slab allocate(long bytes) {
    return new GraphArray(bytes);
  }

  @Override
  public void upload(MemorySegment source, Buffer buffer) {
    GraphArray slab = (GraphArray) buffer.slab();
    if (adopting != null) {
      slab.array = adopting;
    } else {
      slab.constant = MemorySegment.ofArray(source.toArray(ValueLayout.JAVA_BYTE));
    }
  }

  @Override
  public void download(Buffer source, long offset, MemorySegment host) {
    throw new NotRecordableException("a task graph cannot be read before it has run");
  }

  @Override
  public CompiledKernel compile(Program program) {
    return new CompiledKernel() {
      @Override
      public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
        addTask(program, buffers, arguments, extents);
      }

      @Override
      public String source() {
        return Listing.of(program);
      }
    };
  }

  private void addTask(Program program, Buffer[] buffers, long[] arguments, int[] extents) {
    if (CompiledKernel.separateBuffers(buffers.length) < buffers.length) {
      throw tooManyOperands();
    }
    List<TornadoNativeArray> arrays =
        program.buffers().stream()
            .map(buffer -> ((GraphArray) buffers[buffer.index()].slab()).as(buffer.type()))
            .toList();
    // TornadoVM loops for ever on a task that is given an array twice and writes to it.
    TaskClass code = new TaskClass(new TaskLayout(program, arrays));
    List<TornadoNativeArray> slots = arrays.stream().distinct().toList();
    Task task = new Task(code, description.groupSize());
    task.setArguments(arguments, extents);
    // Every array takes room in the graph, and the tasks of an unrolled loop repeat their numbers.
    task.shareNumbers(
        array ->
            numbersByValue.computeIfAbsent(
                List.of(array.getClass(), array.getSegment().asByteBuffer()), _ -> array));
    takeRoom(task, slots);
    String id = program.name() + "_" + TASKS.getAndIncrement();
    try {
      task.addTo(list, id, slots, false, null);
    } catch (BufferOverflowException _) {
      throw room.exhausted();
    }
  }

  private void takeRoom(Task task, List<TornadoNativeArray> slots) {
    List<Object> arguments = new ArrayList<>(List.of(list.context(), list.ledger()));
    arguments.addAll(task.numbers());
    arguments.addAll(slots);
    Set<Object> arrays = new HashSet<>(graph.getArgumentsLookup());
    arrays.addAll(arguments);
    long outputs = IntStream.range(0, slots.size()).filter(task.code().layout()::isWritten).count();
    room.take(arguments.size(), 1 + (int) outputs, arrays.size());
  }

  private static NotRecordableException tooManyOperands() {
    return new NotRecordableException(
        "a task of your own graph takes at most 13 operands; split the operation");
  }

  @Override
  public void synchronize() {
    // Nothing runs until the application executes its plan.
  }

  @Override
  public void close() {
    // The tasks stay in the application's graph.
  }
}
