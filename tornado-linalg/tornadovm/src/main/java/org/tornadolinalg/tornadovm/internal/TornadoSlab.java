package org.tornadolinalg.tornadovm.internal;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.UNDER_DEMAND;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.spi.Slab;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Device memory, owned by a task graph of its own, since only a graph with a task can own any. */
final class TornadoSlab implements Slab {
  /** Makes up the array's header to 128 bytes, so that a GPU's loads are aligned. */
  private static final long PADDING =
      Boolean.getBoolean("tornadolinalg.memory.isolate")
          ? 0
          : 128 - TornadoNativeArray.ARRAY_HEADER;

  /** It never runs. It reads and writes, or the buffer would be created write-only. */
  private static final Kernel OWN =
      Kernel.perElement(
          "own_slab",
          1,
          k -> {
            Mat words = k.operand();
            words.store(k.index(0), words.load(k.index(0)).plus(1));
          });

  private final LongArray array;
  private final long padding;
  private final Graph graph;

  private TornadoSlab(SharedDevice device, LongArray array, long padding, int upload) {
    this.array = array;
    this.padding = padding;
    TaskClass code = device.compiler().lower(OWN, 0, DType.I64);
    graph =
        device
            .compiler()
            .compile(
                new Graph.Recipe(
                    code,
                    List.of(array),
                    own -> own.transferToDevice(upload, array),
                    own -> own.transferToHost(UNDER_DEMAND, array)));
  }

  /** Reserves memory with any contents. */
  static TornadoSlab reserve(SharedDevice device, long bytes) {
    LongArray array =
        LongArray.fromSegmentShallow(untouched(TornadoNativeArray.ARRAY_HEADER + PADDING + bytes));
    return new TornadoSlab(device, array, PADDING, UNDER_DEMAND);
  }

  /** Reserves a copy of a small array. */
  static TornadoSlab holding(SharedDevice device, LongArray contents) {
    return new TornadoSlab(device, contents, 0, FIRST_EXECUTION);
  }

  /** TornadoVM wants a host array of the buffer's size. A sparse file's mapping takes no memory. */
  private static MemorySegment untouched(long bytes) {
    // Only a file that is created as it is opened can be asked to be sparse.
    Path path =
        Path.of(
            System.getProperty("java.io.tmpdir"), "tornado-linalg" + UUID.randomUUID() + ".slab");
    try (FileChannel file =
        FileChannel.open(path, CREATE_NEW, SPARSE, READ, WRITE, DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.ofAuto());
    } catch (IOException | UnsupportedOperationException _) {
      return Arena.ofAuto().allocate(bytes, Long.BYTES);
    }
  }

  LongArray array() {
    return array;
  }

  Graph graph() {
    return graph;
  }

  /** Returns the driver's handle of the buffer, on a device that has a {@link LaunchQueue}. */
  long handle() {
    return graph.installed().orElseThrow().buffer(1 + graph.task().numbers().size());
  }

  /** Returns where the slab's first byte lies among the array's elements. */
  long padding() {
    return padding;
  }

  @Override
  public void free() {
    graph.close();
  }
}
