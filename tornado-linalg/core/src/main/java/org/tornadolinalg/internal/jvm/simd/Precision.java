package org.tornadolinalg.internal.jvm.simd;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;

/**
 * Chooses the routines for floats or for doubles: plain loops at first, and vector code once the
 * JIT has compiled it, since until then it is far slower than they are.
 */
final class Precision {
  /** Compiled code belongs to the JVM, so every device shares these two. */
  static final Precision SINGLE = new Precision(true, new PlainFloats(), true);

  static final Precision DOUBLE = new Precision(false, new PlainDoubles(), true);

  /**
   * Multiply-adds that take plain loops some 50 ms. Any sooner, the training would only compete.
   */
  private static final long WORK_BEFORE_WARM_UP = 1L << 27;

  /** Multiply-adds that take the interpreter longer than priming does. */
  private static final long WORK_BEFORE_PRIMING = 1L << 18;

  private static final int PRIMING_CALLS = 4096;

  final boolean single;
  private final AtomicLong work = new AtomicLong();
  private volatile boolean primed;
  private volatile InnerLoops routines;
  private volatile @Nullable CompletableFuture<Boolean> warmUp;

  private Precision(boolean single, InnerLoops routines, boolean warms) {
    this.single = single;
    this.routines = routines;
    this.warmUp = warms ? null : CompletableFuture.completedFuture(false);
  }

  /** Returns a precision that keeps to the given routines. */
  static Precision fixed(boolean single, InnerLoops routines) {
    return new Precision(single, routines, false);
  }

  static boolean isSingle(DType dtype) {
    return dtype.realType() == DType.F32;
  }

  /** Returns the fastest routines at this moment. */
  InnerLoops routines() {
    return routines;
  }

  /** Returns whether so little has run that even the plain loops are still being profiled. */
  boolean isCold() {
    return warmUp == null;
  }

  /** Returns whether the warm-up is over, whichever routines it left in use. */
  boolean isWarm() {
    CompletableFuture<Boolean> started = warmUp;
    return started != null && started.isDone();
  }

  /** Notes work that is about to be done, and starts the warm-up once there has been enough. */
  void expect(long multiplyAdds) {
    if (warmUp != null) {
      return;
    }
    long total = work.addAndGet(multiplyAdds);
    prime(total);
    if (total >= WORK_BEFORE_WARM_UP) {
      var _ = startWarmUp();
    }
  }

  /** HotSpot compiles a method after so many calls, which shallow tiles make far less costly. */
  void prime(long multiplyAdds) {
    InnerLoops plain = routines;
    if (primed || !isCold() || multiplyAdds < WORK_BEFORE_PRIMING) {
      return;
    }
    primed = true;
    Numbers scratch = new Numbers(single, 2 * InnerLoops.STRIP_PITCH);
    for (int call = 0; call < PRIMING_CALLS; call++) {
      plain.multiplyTile(call < PRIMING_CALLS / 4 ? 1 : 16, scratch, 0, scratch, 0, scratch, 0);
    }
  }

  /** Warms up now, waits, and returns whether the vector routines were taken into use. */
  boolean awaitWarmUp() {
    return startWarmUp().join();
  }

  private synchronized CompletableFuture<Boolean> startWarmUp() {
    CompletableFuture<Boolean> started = warmUp;
    if (started == null) {
      started =
          CompletableFuture.supplyAsync(
              this::switchWhenCompiled,
              task ->
                  Thread.ofPlatform()
                      .daemon()
                      .name("tornado-linalg-warm-up")
                      .inheritInheritableThreadLocals(false)
                      .start(task));
      warmUp = started;
    }
    return started;
  }

  private boolean switchWhenCompiled() {
    if (!VectorApi.available()) {
      return false;
    }
    InnerLoops vector = VectorApi.load(single);
    boolean compiled = new VectorTraining(single).trainUntilFast(vector, routines);
    if (compiled) {
      routines = vector;
    }
    return compiled;
  }
}
