package org.tornadolinalg.tornadovm.internal;

import static org.tornadolinalg.tornadovm.internal.Internals.ask;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.Event;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * Launches that run in order while the host goes on. A plan waits for the driver before and after
 * each of its tasks, so compiled tasks are given to TornadoVM's device context instead, all on one
 * command queue. The device's lock must be held for every call.
 */
final class LaunchQueue {
  /** An interrupt is seen between launches, so the host must not run far ahead. */
  private static final int MOST_PENDING = 64;

  private static final int OUTBOX_BYTES = 1 << 16;

  private final TornadoDevice device;
  private final Method write;
  private final Method launch;

  /** TornadoVM keeps a command queue for each plan and thread; this plan never runs. */
  private final long plan =
      new TornadoExecutionPlan(new TaskGraph("linalg_queue").snapshot()).getId();

  /** What is on its way to the device must stay as it is until the next wait. */
  private MemorySegment outbox = Arena.ofAuto().allocate(OUTBOX_BYTES);

  private long outboxUsed;
  private int pending;
  private long lastThread;
  private volatile @Nullable Event last;

  private LaunchQueue(TornadoDevice device, Method write, Method launch) {
    this.device = device;
    this.write = write;
    this.launch = launch;
    if (isOpenCl()) {
      // A driver that compiles on threads of its own crashes if the process ends beneath them.
      Runtime.getRuntime().addShutdownHook(new Thread(this::waitForLast, "tornado-linalg-drain"));
    }
  }

  /** Returns a queue, unless this version of TornadoVM has its launches elsewhere. */
  static Optional<LaunchQueue> of(TornadoDevice device) {
    Object context = device.getDeviceContext();
    Class<?>[] hostPointerToBuffer = {
      long.class, long.class, long.class, long.class, long.class, long.class, int[].class
    };
    try {
      Method write = context.getClass().getMethod("enqueueWriteBuffer", hostPointerToBuffer);
      return Internals.method(context, "enqueueNDRangeKernel", 7)
          .map(launch -> new LaunchQueue(device, write, launch));
    } catch (NoSuchMethodException _) {
      return Optional.empty();
    }
  }

  /** Has the body add the commands of one launch, behind all earlier ones. */
  void add(Runnable commands) {
    long thread = Thread.currentThread().threadId();
    if (thread != lastThread || pending == MOST_PENDING) {
      drain();
    }
    lastThread = thread;
    pending++;
    try {
      commands.run();
    } finally {
      mark();
    }
  }

  /** Another thread cannot wait for this one's queue, but it can for an event. */
  private void mark() {
    int marker = device.enqueueMarker(plan);
    if (marker < 0) {
      device.sync(plan);
      return;
    }
    last = device.resolveEvent(plan, marker);
    // On CUDA commands start by themselves, and TornadoVM's flush is a wait.
    if (isOpenCl()) {
      device.flush(plan);
    }
  }

  /** The command that copies a few bytes to the start of a buffer. */
  void write(MemorySegment bytes, long buffer) {
    long size = bytes.byteSize();
    if (outboxUsed + size > outbox.byteSize()) {
      mark();
      drain();
      outbox = size > outbox.byteSize() ? Arena.ofAuto().allocate(size) : outbox;
    }
    MemorySegment copy = outbox.asSlice(outboxUsed, size).copyFrom(bytes);
    outboxUsed += size;
    Internals.invoke(
        write, device.getDeviceContext(), plan, buffer, 0L, size, copy.address(), 0L, null);
  }

  /** The command that runs one of TornadoVM's kernels, with the arguments that it has now. */
  void launch(Object kernel, long[] items, long[] groupSize) {
    Internals.invoke(
        launch, device.getDeviceContext(), plan, kernel, 1, null, items, groupSize, null);
  }

  /** Waits for all launches. */
  void drain() {
    waitForLast();
    last = null;
    pending = 0;
    outboxUsed = 0;
  }

  private void waitForLast() {
    Event event = last;
    if (event != null) {
      // Its waitOn gives OpenCL a list of the wrong form, and crashes.
      event.waitForEvents(plan);
    }
  }

  /** Returns this thread's CUDA stream, as TornadoVM shows it to libraries. */
  long stream() {
    return (Long) ask(device, "getNativeStream", plan).orElseThrow();
  }

  /** Returns the CUDA context. */
  long context() {
    return (Long) ask(device, "getNativeContext", plan).orElseThrow();
  }

  private boolean isOpenCl() {
    return device.getTornadoVMBackend() == TornadoVMBackendType.OPENCL;
  }
}
