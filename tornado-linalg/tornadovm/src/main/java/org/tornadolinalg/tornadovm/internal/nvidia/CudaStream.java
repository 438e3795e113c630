package org.tornadolinalg.tornadovm.internal.nvidia;

import java.util.function.LongConsumer;
import org.tornadolinalg.internal.spi.Buffer;

/** The stream on which a device's kernels run. */
public interface CudaStream {
  /** Returns the device address of a buffer's first byte. */
  long address(Buffer buffer);

  /** Runs the body with the device locked, and gives it the CUDA context. */
  void withContext(String what, LongConsumer body);

  /** Within {@link #withContext}, gives the body the stream, to put work behind all earlier. */
  void enqueue(LongConsumer body);

  /** Within {@link #withContext}, waits for all work. */
  void drain();
}
