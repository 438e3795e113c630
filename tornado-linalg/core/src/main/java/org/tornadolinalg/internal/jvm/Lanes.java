package org.tornadolinalg.internal.jvm;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;
import org.tornadolinalg.internal.spi.Routine;
import org.tornadolinalg.internal.spi.RoutineCall;
import org.tornadolinalg.internal.spi.TunedRoutine;

/**
 * Lets launches from several threads run side by side. Each takes the first free lane. One that
 * takes lane k found k others at work, so that lane has a (k + 1)th of the threads.
 */
final class Lanes {
  private final Lane[] lanes;
  private final AtomicIntegerArray busy;

  Lanes(int threads) {
    lanes = new Lane[threads];
    busy = new AtomicIntegerArray(threads);
    for (int number = 0; number < threads; number++) {
      lanes[number] = new Lane(number, Math.ceilDiv(threads, number + 1));
    }
  }

  int count() {
    return lanes.length;
  }

  Lane first() {
    return lanes[0];
  }

  /** Returns a kernel that has a copy for each lane, made from the first when it is needed. */
  CompiledKernel spread(ThreadedKernel original) {
    return new OnAnyLane(original, lane -> original.copyFor(lane.workers));
  }

  /** Returns a routine that runs on the routines of any lane. */
  TunedRoutine spread(TunedRoutine original, Routine routine, DType dtype) {
    return new RoutineOnAnyLane(
        original, lane -> lane.routines().find(routine, dtype).orElseThrow());
  }

  void close() {
    for (Lane lane : lanes) {
      lane.workers.close();
    }
  }

  /** There are never more launches than lanes, so one is free. */
  private Lane take() {
    int number = 0;
    while (!busy.compareAndSet(number, 0, 1)) {
      number = (number + 1) % lanes.length;
    }
    return lanes[number];
  }

  private class OnAnyLane implements CompiledKernel {
    private final CompiledKernel original;
    private final Function<Lane, CompiledKernel> copier;
    private final @Nullable CompiledKernel[] copies = new CompiledKernel[lanes.length];

    OnAnyLane(CompiledKernel original, Function<Lane, CompiledKernel> copier) {
      this.original = original;
      this.copier = copier;
      copies[0] = original;
    }

    private CompiledKernel on(Lane lane) {
      CompiledKernel copy = copies[lane.number];
      if (copy == null) {
        copy = copier.apply(lane);
        copies[lane.number] = copy;
      }
      return copy;
    }

    @Override
    public void launch(Buffer[] buffers, long[] arguments, int[] extents) {
      Lane lane = take();
      try {
        on(lane).launch(buffers, arguments, extents);
      } finally {
        busy.setRelease(lane.number, 0);
      }
    }

    @Override
    public void launchInterruptibly(Buffer[] buffers, long[] arguments, int[] extents) {
      Lane lane = take();
      try {
        on(lane).launchInterruptibly(buffers, arguments, extents);
      } finally {
        busy.setRelease(lane.number, 0);
      }
    }

    @Override
    public String source() {
      return original.source();
    }
  }

  private final class RoutineOnAnyLane extends OnAnyLane implements TunedRoutine {
    private final TunedRoutine offer;

    RoutineOnAnyLane(TunedRoutine offer, Function<Lane, CompiledKernel> copier) {
      super(offer, copier);
      this.offer = offer;
    }

    @Override
    public boolean accepts(RoutineCall call) {
      return offer.accepts(call);
    }

    @Override
    public String launchName(Routine routine) {
      return offer.launchName(routine);
    }

    @Override
    public long scratchBytes(RoutineCall call) {
      return offer.scratchBytes(call);
    }
  }
}
