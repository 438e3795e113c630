package org.tornadolinalg.internal.spi;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Program;

/**
 * One open device. Calls come from one thread at a time, and take effect in order; only launches
 * may overlap them, as {@link #launchesAtOnce} allows.
 */
public interface Backend extends AutoCloseable {
  Description description();

  /** Returns the bytes that slabs may take in all, unless the user sets a limit. */
  long capacity();

  /**
   * Reserves memory with any contents.
   *
   * @throws org.tornadolinalg.OutOfDeviceMemoryException if there is not enough
   */
  Slab allocate(long bytes);

  /** Lowers and compiles a kernel, or throws {@link org.tornadolinalg.KernelException}. */
  CompiledKernel compile(Program program);

  /** Copies host memory to the start of a buffer. */
  void upload(MemorySegment source, Buffer target);

  /** Fills host memory from a buffer, starting at a byte offset in it. */
  void download(Buffer source, long offset, MemorySegment target);

  /** Returns how many threads may be in a launch at one time. */
  default int launchesAtOnce() {
    return 1;
  }

  /** Waits for all launches. */
  void synchronize();

  /**
   * Returns whether launches are only written down, for someone else to run. Such a device cannot
   * be read, and none of its slabs is split or used twice.
   */
  default boolean isDeferred() {
    return false;
  }

  /** Returns the device's own code for a routine and type, if it has any. This must be quick. */
  default Optional<TunedRoutine> routine(Routine routine, DType dtype) {
    return Optional.empty();
  }

  /** Returns which routines of a type a vendor's libraries run. This may take seconds. */
  default List<RoutineVerdict> vendorRoutines(DType dtype) {
    return List.of();
  }

  /** Brings the routines of a type to full speed, and waits for that. Any thread may call it. */
  default void prepare(DType dtype) {}

  /** Releases what the device holds. Its slabs have been freed. */
  @Override
  void close();
}
