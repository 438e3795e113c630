package org.tornadolinalg.internal.jvm;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;
import org.tornadolinalg.internal.jvm.spectral.JvmDecompositions;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.Decompositions;
import org.tornadolinalg.internal.spi.HostRoutines;
import org.tornadolinalg.internal.spi.Primitives;

/** The routines that the jvm device runs in place of portable kernels. */
final class JvmRoutines implements HostRoutines {
  private final Workers workers;
  private final JvmPrimitives primitives;

  JvmRoutines(Workers workers) {
    this.workers = workers;
    primitives = new JvmPrimitives(workers);
  }

  @Override
  public MemorySegment memory(Buffer buffer) {
    return OffHeapSlab.memory(buffer);
  }

  @Override
  public Primitives primitives() {
    return primitives;
  }

  @Override
  public Decompositions decompositions() {
    return new JvmDecompositions(workers, primitives);
  }

  @Override
  public void expectProducts(DType dtype, long multiplyAdds) {
    primitives.expectProducts(dtype, multiplyAdds);
  }

  @Override
  public void warmUp(DType dtype) {
    primitives.warmUp(dtype);
  }
}
