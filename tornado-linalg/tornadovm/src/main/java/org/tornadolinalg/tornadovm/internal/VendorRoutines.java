package org.tornadolinalg.tornadovm.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.OutOfDeviceMemoryException;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.RoutineVerdict;
import org.tornadolinalg.internal.spi.TunedRoutine;
import org.tornadolinalg.tornadovm.internal.nvidia.CudaStream;
import org.tornadolinalg.tornadovm.internal.nvidia.NvidiaRoutines;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * The vendor's routines for one piece of hardware. Each has a {@link Trial} before its first use.
 */
final class VendorRoutines {
  private static final String PORTABLE = "tornadolinalg.tornado.portable";

  private record Key(Routine routine, DType dtype) {}

  private final SharedDevice device;
  private final Map<Key, Optional<Checked>> offers = new ConcurrentHashMap<>();
  private @Nullable NvidiaRoutines libraries;

  VendorRoutines(SharedDevice device) {
    this.device = device;
  }

  Optional<TunedRoutine> find(Routine routine, DType dtype) {
    return isSought(routine, dtype)
        ? checked(routine, dtype).filter(Checked::mayBeUsed).map(TunedRoutine.class::cast)
        : Optional.empty();
  }

  /** Holds the trials that a type's routines have not had yet. */
  List<RoutineVerdict> verdicts(DType dtype) {
    List<RoutineVerdict> verdicts = new ArrayList<>();
    for (Routine routine : NvidiaRoutines.ALL) {
      if (isSought(routine, dtype)) {
        verdicts.add(
            checked(routine, dtype)
                .map(Checked::verdict)
                .orElseGet(() -> new RoutineVerdict(routine, dtype, false, libraries().absence())));
      }
    }
    return verdicts;
  }

  private boolean isSought(Routine routine, DType dtype) {
    return device.hardware().getTornadoVMBackend() == TornadoVMBackendType.CUDA
        && dtype.isFloating()
        && NvidiaRoutines.ALL.contains(routine)
        && !Boolean.getBoolean(PORTABLE)
        && device.locked(device::queue).isPresent();
  }

  private Optional<Checked> checked(Routine routine, DType dtype) {
    NvidiaRoutines found = libraries();
    return offers.computeIfAbsent(
        new Key(routine, dtype),
        key -> found.find(routine, dtype).map(raw -> new Checked(key, raw)));
  }

  private synchronized NvidiaRoutines libraries() {
    if (libraries == null) {
      libraries = new NvidiaRoutines(new Stream());
    }
    return libraries;
  }

  private final class Checked implements TunedRoutine {
    private final Key key;
    private final TunedRoutine raw;
    private volatile @Nullable RoutineVerdict verdict;

    Checked(Key key, TunedRoutine raw) {
      this.key = key;
      this.raw = raw;
    }

    boolean mayBeUsed() {
      RoutineVerdict known = verdict;
      return known == null || known.used();
    }

    /** Threads that ask together each hold the trial, and none waits for another. */
    RoutineVerdict verdict() {
      RoutineVerdict known = verdict;
      if (known == null) {
        Optional<String> fault = new Trial(device, key.routine, key.dtype).faultOf(raw);
        String detail = fault.map(what -> raw + " " + what).orElse(raw.toString());
        known = new RoutineVerdict(key.routine, key.dtype, fault.isEmpty(), detail);
        verdict = known;
      }
      return known;
    }

    @Override
    public boolean accepts(RoutineCall call) {
      try {
        return raw.accepts(call) && verdict().used();
      } catch (OutOfDeviceMemoryException _) {
        // The trial waits until there is room for it.
        return false;
      }
    }

    @Override
    public long scratchBytes(RoutineCall call) {
      return raw.scratchBytes(call);
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      raw.launch(buffers, arguments, extents);
    }

    @Override
    public String launchName(Routine routine) {
      return raw.launchName(routine);
    }

    @Override
    public String source() {
      return raw.source();
    }
  }

  private final class Stream implements CudaStream {
    @Override
    public long address(Buffer buffer) {
      TornadoSlab slab = (TornadoSlab) buffer.slab();
      return slab.handle() + TornadoNativeArray.ARRAY_HEADER + slab.padding() + buffer.offset();
    }

    @Override
    public void withContext(String what, LongConsumer body) {
      device.execute(what, () -> body.accept(queue().context()));
    }

    @Override
    public void enqueue(LongConsumer body) {
      queue().add(() -> body.accept(queue().stream()));
    }

    @Override
    public void drain() {
      queue().drain();
    }

    private LaunchQueue queue() {
      return device.queue().orElseThrow();
    }
  }
}
