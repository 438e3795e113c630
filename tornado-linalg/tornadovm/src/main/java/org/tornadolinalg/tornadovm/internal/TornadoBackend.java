package org.tornadolinalg.tornadovm.internal;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.tornadolinalg.DType;
import org.tornadolinalg.KernelException;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Description;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineVerdict;
import org.tornadolinalg.internal.spi.Slab;
import org.tornadolinalg.internal.spi.TunedRoutine;

/** One open tornado device. */
final class TornadoBackend implements Backend {
  /** Room for a slab's header and padding. */
  private static final long OVERHEAD = 256;

  private final SharedDevice device;
  private final BiFunction<Routine, DType, Optional<TunedRoutine>> routines;
  private final int earlierFaults;

  TornadoBackend(SharedDevice device) {
    this(device, device.vendor()::find);
  }

  TornadoBackend(SharedDevice device, BiFunction<Routine, DType, Optional<TunedRoutine>> routines) {
    this.device = device;
    this.routines = routines;
    earlierFaults = device.faults();
  }

  @Override
  public Description description() {
    return device.description();
  }

  /** A tenth is left for the driver, the display and staging. */
  @Override
  public long capacity() {
    return Math.min(device.hardware().getMaxGlobalMemory(), Settings.memoryCap()) / 10 * 9;
  }

  @Override
  public Slab allocate(long bytes) {
    long largest = device.hardware().getPhysicalDevice().getDeviceMaxAllocationSize() - OVERHEAD;
    if (bytes > largest) {
      throw new OutOfDeviceMemoryException(
          "the driver allows %,d bytes in one piece".formatted(largest));
    }
    return device.onDriverThread(
        () -> {
          // A fault of the compiler shows on the ledger's tiny slab, and not as a lack of room.
          device.ledger();
          try {
            return TornadoSlab.reserve(device, bytes);
          } catch (KernelException e) {
            throw new OutOfDeviceMemoryException(String.valueOf(e.getMessage()));
          }
        });
  }

  @Override
  public CompiledKernel compile(Program program) {
    return device.kernels().acquire(new TaskClass(new TaskLayout(program)));
  }

  @Override
  public void upload(MemorySegment source, Buffer target) {
    device.exclusively(() -> device.transfers().upload(source, target));
  }

  @Override
  public void download(Buffer source, long offset, MemorySegment target) {
    device.exclusively(
        () -> {
          requireNoFault();
          device.transfers().download(source, offset, target);
          requireNoFault();
        });
  }

  /** Nothing tells which arrays a fault has spoilt, so it lasts until the device is closed. */
  private void requireNoFault() {
    if (device.faults() != earlierFaults) {
      throw new KernelException(
          "the driver failed a launch or a transfer on %s, so no array there can be trusted; its error codes are on standard output. Close the device, open it again and make the arrays anew"
              .formatted(description().name()));
    }
  }

  @Override
  public void synchronize() {
    device.exclusively(device::drain);
  }

  @Override
  public Optional<TunedRoutine> routine(Routine routine, DType dtype) {
    return routines.apply(routine, dtype);
  }

  @Override
  public List<RoutineVerdict> vendorRoutines(DType dtype) {
    return device.vendor().verdicts(dtype);
  }

  @Override
  public void prepare(DType dtype) {
    vendorRoutines(dtype);
  }

  @Override
  public void close() {
    // Compiled graphs stay with the shared device, for the next one that opens.
  }
}
