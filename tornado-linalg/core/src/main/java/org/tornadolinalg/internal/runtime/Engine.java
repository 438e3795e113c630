package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.ClosedException;
import org.tornadolinalg.DType;
import org.tornadolinalg.OperationInterruptedException;
import org.tornadolinalg.internal.kernel.lang.Signature;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Description;
import org.tornadolinalg.internal.spi.Sizes;

/**
 * An open device, as operations use it. One operation runs at a time, inside {@link #operate}, and
 * all allocation, launching and transfer happens there.
 */
public final class Engine {
  private final Backend backend;
  private final Description description;
  private final MemoryPool memory;
  private final KernelCache kernels;
  private final Optional<Routines> routines;
  private final Tracing tracing = new Tracing();
  private final Flags flags = new Flags(this);
  private final ReentrantLock lock = new ReentrantLock();

  @SuppressWarnings("ThreadLocalUsage") // Scopes nest on each device apart.
  private final ThreadLocal<@Nullable Region> region = new ThreadLocal<>();

  private final List<Storage> pending = new ArrayList<>();
  private volatile boolean closed;

  public Engine(Backend backend) {
    this.backend = backend;
    description = backend.description();
    memory = new MemoryPool(backend);
    kernels = new KernelCache(backend);
    routines = backend.routines().map(host -> new Routines(this, host));
  }

  public Description description() {
    return description;
  }

  public MemoryPool memory() {
    return memory;
  }

  public Tracing tracing() {
    return tracing;
  }

  public Flags flags() {
    return flags;
  }

  /** Returns the routines that replace portable kernels, if the device has any. */
  public Optional<Routines> routines() {
    return routines;
  }

  public boolean isClosed() {
    return closed;
  }

  /**
   * Runs one operation under the lock. What it allocates is freed at its end, except what an array
   * has adopted; if it throws, that is freed too.
   */
  public <T> T operate(Supplier<T> operation) {
    lock.lock();
    int mark = pending.size();
    boolean succeeded = false;
    try {
      if (closed) {
        throw new ClosedException("device " + description.name() + " is closed; open another");
      }
      T result = operation.get();
      succeeded = true;
      return result;
    } finally {
      try {
        settle(mark, succeeded);
      } finally {
        lock.unlock();
      }
    }
  }

  /** Runs housekeeping under the lock, also on a closed device. */
  public void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  private void settle(int mark, boolean succeeded) {
    while (pending.size() > mark) {
      Storage storage = pending.removeLast();
      if (!succeeded || storage.lease == null) {
        storage.free();
      } else if (!storage.isFreed()) {
        Region scope = currentRegion();
        if (scope != null) {
          scope.add(storage);
        }
      }
    }
  }

  /** Opens a frame for temporaries. */
  public Frame frame() {
    return new Frame(pending);
  }

  /** Opens a user's scope on this thread. */
  public Region openRegion() {
    Region opened = new Region(this, currentRegion());
    region.set(opened);
    return opened;
  }

  private @Nullable Region currentRegion() {
    Region innermost = region.get();
    return innermost == null ? null : innermost.nearestOpen();
  }

  void forgetClosedRegions() {
    region.set(currentRegion());
  }

  /** Allocates a temporary matrix, stored by rows, with any contents. */
  public Strided matrix(DType dtype, long rows, long cols) {
    long bytes = (long) Sizes.elements(dtype, rows, cols) * dtype.byteSize();
    if (dtype.realType() == DType.F64 && !description.supportsDouble()) {
      throw KernelCache.noDouble("an array of " + dtype, description);
    }
    Storage storage = allocate(bytes);
    pending.add(storage);
    return Strided.matrix(storage, dtype, (int) rows, (int) cols);
  }

  /** Allocates a temporary matrix, stored by columns, with any contents. */
  public Strided matrixByColumns(DType dtype, long rows, long cols) {
    Sizes.elements(dtype, rows, cols);
    return matrix(dtype, /* rows= */ cols, /* cols= */ rows).transposed();
  }

  /** Allocates a temporary vector with any contents. */
  public Strided vector(DType dtype, long length) {
    return matrixByColumns(dtype, length, 1);
  }

  Storage allocate(long bytes) {
    Buffer buffer = memory.allocate(bytes);
    if (tracing.isOn()) {
      tracing.count(tally -> tally.allocated(buffer.bytes()));
    }
    return new Storage(this, buffer);
  }

  void release(Buffer buffer) {
    memory.release(buffer);
    if (tracing.isOn()) {
      tracing.count(tally -> tally.allocated(-buffer.bytes()));
    }
  }

  /** Copies host memory into a whole array that was just allocated. */
  public void upload(MemorySegment source, Strided target) {
    if (source.byteSize() > 0) {
      backend.upload(source, target.storage().buffer());
      tracing.count(tally -> tally.uploaded(source.byteSize()));
    }
  }

  /** Fills host memory from a contiguous array, waiting for the device. */
  public void download(Strided source, MemorySegment target) {
    if (target.byteSize() > 0) {
      long offset = (long) source.offset() * source.dtype().byteSize();
      backend.download(source.storage().buffer(), offset, target);
      tracing.count(tally -> tally.downloaded(target.byteSize()));
    }
  }

  public void synchronize() {
    backend.synchronize();
  }

  /**
   * Ends a long algorithm, which has written nothing of the user's, if its thread is interrupted.
   */
  public void checkInterrupt(String operation) {
    if (Thread.currentThread().isInterrupted()) {
      throw new OperationInterruptedException(operation + " was interrupted");
    }
  }

  void launch(Signature signature, Binding binding, int[] extents) {
    long[] arguments = binding.arguments();
    KernelCache.Entry entry = kernels.find(signature);
    if (entry == null) {
      entry = kernels.compile(signature, arguments.length);
      tracing.count(Tally::compiled);
    }
    Buffer[] buffers = binding.buffers();
    if (routines.isEmpty()) {
      Gathering.intoOneSlab(this, buffers);
    }
    entry.kernel().launch(buffers, arguments, extents);
    if (tracing.isOn()) {
      Tally.Step step = step(signature, entry, extents);
      tracing.count(tally -> tally.ran(List.of(step)));
    }
  }

  /** Runs a host routine as if it were a launch. */
  void run(String name, Strided result, Runnable routine) {
    routine.run();
    if (tracing.isOn()) {
      String source = name + " is a hand-written routine of this device\n";
      List<String> operands = List.of(result.form().toString());
      Tally.Step step = new Tally.Step(name, operands, result.size(), 0, () -> source);
      tracing.count(tally -> tally.ran(List.of(step)));
    }
  }

  private static Tally.Step step(Signature signature, KernelCache.Entry entry, int[] extents) {
    long items = entry.itemsPerUnit();
    for (int extent : extents) {
      items *= extent;
    }
    List<String> operands = signature.operands().stream().map(Object::toString).toList();
    return new Tally.Step(signature.kernel().name(), operands, items, 0, entry.kernel()::source);
  }

  /** Waits for the operation in progress, then frees everything. */
  public void close() {
    locked(
        () -> {
          if (!closed) {
            closed = true;
            kernels.close();
            memory.close();
            backend.close();
          }
        });
  }
}
