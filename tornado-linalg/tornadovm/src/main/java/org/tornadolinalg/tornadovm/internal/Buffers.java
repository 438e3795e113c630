package org.tornadolinalg.tornadovm.internal;

import static org.tornadolinalg.tornadovm.internal.Internals.ask;
import static uk.ac.manchester.tornado.api.common.Access.READ_WRITE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.tornadolinalg.OutOfDeviceMemoryException;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.exceptions.TornadoOutOfMemoryException;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * If the driver refuses a buffer, TornadoVM goes on with a null one, and its first transfer ends
 * the process. So a graph's buffers are asked for, and given back, just before its first run.
 */
final class Buffers {
  /** Stands for the buffers that TornadoVM adds to a graph, and leaves the driver some room. */
  private static final long MARGIN = 1 << 20;

  private Buffers() {}

  /** Throws unless the driver grants buffers for all the arrays among some objects at once. */
  static void requireRoom(TornadoDevice device, Collection<?> objects) {
    List<Long> sizes = new ArrayList<>(List.of(MARGIN));
    for (Object object : objects) {
      if (object instanceof TornadoNativeArray array) {
        sizes.add(array.getNumBytesOfSegmentWithHeader());
      }
    }
    ask(device.getDeviceContext(), "getBufferProvider")
        .ifPresent(provider -> borrow(provider, sizes));
  }

  private static OutOfDeviceMemoryException refusal() {
    return new OutOfDeviceMemoryException(
        "the device refused a buffer; free some arrays, stop other programs that use it, or raise tornado.device.memory if that is set");
  }

  private static void borrow(Object provider, List<Long> sizes) {
    List<Object> buffers = new ArrayList<>();
    try {
      for (long bytes : sizes) {
        ask(provider, "getOrAllocateBufferWithSize", bytes, READ_WRITE).ifPresent(buffers::add);
        if (buffers.contains(0L)) {
          throw refusal();
        }
      }
    } catch (TornadoOutOfMemoryException _) {
      // The CUDA back end does check.
      throw refusal();
    } finally {
      buffers.forEach(buffer -> ask(provider, "markBufferReleased", buffer, READ_WRITE));
      ask(provider, "deallocate", READ_WRITE);
    }
  }
}
