package org.tornadolinalg.internal.spi;

import java.lang.foreign.MemorySegment;
import org.tornadolinalg.DType;

/** The hand-written routines of a device whose memory the JVM can address. */
public interface HostRoutines {
  MemorySegment memory(Buffer buffer);

  Primitives primitives();

  Decompositions decompositions();

  /** Brings the routines of a floating type to full speed, and waits for that. */
  void warmUp(DType dtype);
}
