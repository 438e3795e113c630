package org.tornadolinalg.internal.ops.factor;

import java.util.Optional;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/** QR by a device's {@link Routine#QR}, whose single reflectors are then joined into panels. */
final class RoutineQr {
  private static final int WIDTH = 128;

  private static final Kernel UNPACK = Kernel.perElement("qr_unpack", 2, RoutineQr::defineUnpack);
  private static final Kernel JOIN = Kernel.perElement("qr_join", 1, RoutineQr::defineJoin);

  private RoutineQr() {}

  /** Returns nothing, and changes nothing, if the device leaves the matrix to the kernels. */
  static Optional<Householder> tryFactor(Strided work) {
    Engine engine = work.engine();
    if (work.isEmpty() || !engine.offers(Routine.QR, work.dtype())) {
      return Optional.empty();
    }
    int count = Math.min(work.rows(), work.cols());
    int height = Math.min(WIDTH, count);
    try (Frame frame = engine.frame()) {
      Strided taus = engine.vector(work.dtype(), count);
      if (!RoutineLaunch.of(Routine.QR, work, taus).tryRun()) {
        return Optional.empty();
      }
      Strided corners = frame.keep(engine.matrixByColumns(work.dtype(), height, count));
      Strided triangles = frame.keep(engine.matrixByColumns(work.dtype(), height, count));
      Strided grams = engine.matrixByColumns(work.dtype(), height, count);
      Launch.of(UNPACK, work, corners).over(count, height);
      for (int first = 0; first < count; first += WIDTH) {
        int columns = Math.min(WIDTH, count - first);
        Strided v = work.part(first, first, work.rows() - first, columns);
        Gemm.update(1, v.adjoint(), v, 0, grams.part(0, first, columns, columns));
      }
      Launch.of(JOIN, triangles, grams, taus).over(count);
      return Optional.of(new Householder(work, triangles, WIDTH, corners));
    }
  }

  /** Moves the blocks on R's diagonal out, and writes the ones and zeros of V in their place. */
  private static void defineUnpack(Builder k) {
    Mat work = k.operand();
    Mat corners = k.operand();
    Val j = k.index(0);
    Val i = j.and(-WIDTH).plus(k.index(1));
    k.when(
        i.atMost(j),
        () -> {
          corners.store(k.index(1), j, work.load(i, j));
          work.store(i, j, i.equalTo(j).cast(work.dtype()));
        });
  }

  /** A row of T needs no other: its entry j is {@code -tau·T·Vᴴ·v} for reflector j. */
  private static void defineJoin(Builder k) {
    Mat t = k.operand();
    Mat grams = k.operand();
    Mat taus = k.operand();
    Val own = k.index(0);
    Val first = own.and(-WIDTH);
    Val row = own.minus(first);
    k.loop(
        first,
        first.plus(WIDTH).min(taus.rows()),
        j -> {
          Var sum = k.variable(k.constant(t.dtype(), 0));
          k.loop(own, j, p -> sum.add(t.load(row, p).times(grams.load(p.minus(first), j))));
          Val tau = taus.load(j);
          t.store(row, j, j.equalTo(own).select(tau, sum.get().times(tau).negate()));
        });
  }
}
