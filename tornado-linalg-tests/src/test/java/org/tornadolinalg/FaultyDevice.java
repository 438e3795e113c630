package org.tornadolinalg;

import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.tornadolinalg.internal.kernel.tree.Program;
import org.tornadolinalg.internal.runtime.Backends;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.spi.Backend;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Description;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.Slab;
import org.tornadolinalg.internal.spi.TunedRoutine;
import org.tornadolinalg.internal.spi.Tuning;

/** A real device, with failures injected between it and the runtime. */
public final class FaultyDevice implements Backend {
  /** What can be made to fail. */
  public enum Fault {
    ALLOCATION,
    COMPILATION,
    LAUNCH
  }

  /** A launch, as the back end gets it. */
  public record Launched(Program program, long[] arguments, int[] extents) {}

  private final Backend real;
  private final Description description;
  private Consumer<Launched> watcher = _ -> {};
  private Runnable beforeLaunch = () -> {};
  private Predicate<Routine> offered = _ -> true;
  private Fault fault;
  private int successesLeft;

  public FaultyDevice(String name, boolean supportsDouble) {
    real = Backends.open(name);
    Description d = real.description();
    // Tiny slabs, so that an operation's temporaries reach the back end.
    description =
        new Description(
            d.name(),
            d.hardware(),
            d.gpu(),
            supportsDouble,
            d.groupSize(),
            d.localBytes(),
            withTinySlabs(d.tuning()));
  }

  private static Tuning withTinySlabs(Tuning t) {
    return new Tuning(
        t.tallQrRows(),
        t.bandRows(),
        t.tinyRows(),
        t.specialisesStrides(),
        t.limitsBuffers(),
        t.improvesWithUse(),
        t.readsAtOnce(),
        128,
        t.slabGrowth());
  }

  /** Returns a jvm device that runs a GPU's kernels. */
  public static FaultyDevice portable() {
    String property = "tornadolinalg.jvm.portable";
    System.setProperty(property, "true");
    try {
      return new FaultyDevice("jvm", true);
    } finally {
      System.clearProperty(property);
    }
  }

  public Device open() {
    return new Device(new Engine(this), "a test made it");
  }

  /** Fails every call of one kind after so many more; null ends the failures. */
  public void failAfter(Fault kind, int successes) {
    fault = kind;
    successesLeft = successes;
  }

  public void watch(Consumer<Launched> launches) {
    watcher = launches;
  }

  /** Unlike {@link #watch}, this sees routines too. */
  public void beforeEachLaunch(Runnable action) {
    beforeLaunch = action;
  }

  private void pass(Fault kind) {
    if (kind == Fault.LAUNCH) {
      beforeLaunch.run();
    }
    if (kind == fault && successesLeft-- <= 0) {
      throw kind == Fault.ALLOCATION
          ? new OutOfDeviceMemoryException("injected")
          : new KernelException("injected");
    }
  }

  @Override
  public Slab allocate(long bytes) {
    pass(Fault.ALLOCATION);
    return real.allocate(bytes);
  }

  @Override
  public CompiledKernel compile(Program program) {
    pass(Fault.COMPILATION);
    CompiledKernel kernel = real.compile(program);
    return new CompiledKernel() {
      @Override
      public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
        pass(Fault.LAUNCH);
        watcher.accept(new Launched(program, arguments, extents));
        kernel.launch(buffers, arguments, extents);
      }

      @Override
      public String source() {
        return kernel.source();
      }

      @Override
      public void release() {
        kernel.release();
      }
    };
  }

  @Override
  public Description description() {
    return description;
  }

  @Override
  public long capacity() {
    return real.capacity();
  }

  @Override
  public void upload(MemorySegment source, Buffer target) {
    real.upload(source, target);
  }

  @Override
  public void download(Buffer source, long offset, MemorySegment target) {
    real.download(source, offset, target);
  }

  @Override
  public void synchronize() {
    real.synchronize();
  }

  @Override
  public Optional<TunedRoutine> routine(Routine routine, DType dtype) {
    return real.routine(routine, dtype).filter(_ -> offered.test(routine)).map(Faulty::new);
  }

  /** Keeps only some of the real device's routines. */
  public FaultyDevice offering(Predicate<Routine> routines) {
    offered = routines;
    return this;
  }

  private final class Faulty implements TunedRoutine {
    private final TunedRoutine routine;

    Faulty(TunedRoutine routine) {
      this.routine = routine;
    }

    @Override
    public boolean accepts(RoutineCall call) {
      return routine.accepts(call);
    }

    @Override
    public long scratchBytes(RoutineCall call) {
      return routine.scratchBytes(call);
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      pass(Fault.LAUNCH);
      routine.launch(buffers, arguments, extents);
    }

    @Override
    public void launchInterruptibly(Buffer[] buffers, long[] arguments, int[] extents) {
      pass(Fault.LAUNCH);
      routine.launchInterruptibly(buffers, arguments, extents);
    }

    @Override
    public String source() {
      return routine.source();
    }
  }

  @Override
  public void close() {
    real.close();
  }
}
