package org.tornadolinalg.internal.spi;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;

/** The hand-written routines of a device whose memory the JVM can address. */
public interface HostRoutines {
  MemorySegment memory(Buffer buffer);

  Primitives primitives();

  Decompositions decompositions();

  /** Says that products of so many multiply-adds will follow, so that their code can get ready. */
  void expectProducts(DType dtype, long multiplyAdds);

  /** Brings the routines of a floating type to full speed, and waits for that. */
  void warmUp(DType dtype);
}
