package org.tornadolinalg.tornadovm.internal;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.spi.Buffer;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Moves data between the host and a range of a slab. TornadoVM transfers whole arrays only, so the
 * data passes through a staging array of about its size, and a kernel copies it on.
 */
final class Transfers {
  private static final int[] STAGING_WORDS = {1 << 7, 1 << 14, 1 << 19};

  /** Its last item also fetches the ledger's sum, to which it adds the transfer's own stamp. */
  private static final Kernel DOWNLOAD =
      Kernel.perElement(
          "download",
          1,
          k -> {
            Mat staging = k.operand();
            Mat slab = k.operand();
            Mat ledger = k.operand();
            Val last = k.intScalar();
            Val stamp = k.intScalar();
            Val i = k.index(0);
            staging.store(i.plus(1), slab.load(i));
            k.when(
                i.equalTo(last),
                () -> {
                  Val sum = ledger.load(Ledger.TASK_STAMPS).plus(ledger.load(Ledger.DATA_STAMPS));
                  staging.store(0, sum.plus(stamp));
                });
          });

  private static final Kernel UPLOAD =
      Kernel.perElement(
          "upload",
          1,
          k -> {
            Mat staging = k.operand();
            Mat slab = k.operand();
            Mat ledger = k.operand();
            Val i = k.index(0);
            slab.store(i, staging.load(i.plus(1)));
            k.when(
                i.equalTo(0),
                () -> {
                  Val stamp = staging.load(0).cast(DType.I32);
                  ledger.store(Ledger.DATA_STAMPS, ledger.load(Ledger.DATA_STAMPS).plus(stamp));
                });
          });

  private static final int FIRST_SCALAR = 3 * GraphCompiler.ARGUMENTS_PER_OPERAND;

  /** The staging array's first word is for the {@link Ledger}, and the data follows. */
  private record Stage(LongArray staging, LongArray slot, IntArray ledgerSlot, Graph graph) {
    long capacity() {
      return Long.BYTES * (staging.getSize() - 1L);
    }
  }

  private final SharedDevice device;
  private final Map<Integer, Stage> uploads = new HashMap<>();
  private final Map<Integer, Stage> downloads = new HashMap<>();
  private int stamp;

  Transfers(SharedDevice device) {
    this.device = device;
  }

  /** The copies stay on the caller's thread, to which a user's segment may be confined. */
  void upload(MemorySegment source, Buffer target) {
    for (long done = 0; done < source.byteSize(); ) {
      Stage stage = stageFor(source.byteSize() - done, true);
      long bytes = Math.min(stage.capacity(), source.byteSize() - done);
      MemorySegment.copy(source, done, stage.staging.getSegment(), Long.BYTES, bytes);
      stage.staging.set(0, ++stamp);
      run(stage, (TornadoSlab) target.slab(), target.offset() + done, bytes);
      device.ledger().expect(stamp);
      done += bytes;
    }
  }

  /** Stops short, and notes a fault, if the driver has failed since the last read. */
  void download(Buffer source, long offset, MemorySegment target) {
    for (long done = 0; done < target.byteSize(); ) {
      long skipped = (offset + done) % Long.BYTES;
      long wanted = skipped + target.byteSize() - done;
      Stage stage = stageFor(wanted, false);
      long bytes = Math.min(stage.capacity(), wanted);
      int expected = device.ledger().expected() + ++stamp;
      // A download that fails leaves this word as it is.
      stage.staging.set(0, ~expected);
      run(stage, (TornadoSlab) source.slab(), source.offset() + offset + done - skipped, bytes);
      if ((int) stage.staging.get(0) != expected) {
        device.noteFault();
        return;
      }
      MemorySegment.copy(
          stage.staging.getSegment(), Long.BYTES + skipped, target, done, bytes - skipped);
      done += bytes - skipped;
    }
  }

  private Stage stageFor(long bytes, boolean upload) {
    return (upload ? uploads : downloads)
        .computeIfAbsent(
            stagingWords(bytes), words -> device.onDriverThread(() -> stage(words, upload)));
  }

  /** A few small transfers cost less than one that is mostly padding. */
  private static int stagingWords(long bytes) {
    for (int words : STAGING_WORDS) {
      if (bytes <= (long) Long.BYTES * words * (words == STAGING_WORDS[0] ? 1 : 4)) {
        return words;
      }
    }
    return STAGING_WORDS[STAGING_WORDS.length - 1];
  }

  private void run(Stage stage, TornadoSlab slab, long offset, long bytes) {
    int words = (int) Math.ceilDiv(bytes, Long.BYTES);
    stage.graph.task().place(1, slab.padding() + offset);
    long[] arguments = new long[FIRST_SCALAR + 2];
    arguments[FIRST_SCALAR] = words - 1L;
    arguments[FIRST_SCALAR + 1] = stamp;
    stage.graph.task().setArguments(arguments, new int[] {words});
    device.execute(
        "a transfer",
        () -> {
          stage.graph.point(stage.slot, slab);
          stage.graph.point(stage.ledgerSlot, device.ledger().slab());
          stage.graph.execute();
        });
  }

  private Stage stage(int words, boolean upload) {
    LongArray staging = new LongArray(words + 1);
    LongArray slot = new LongArray(1);
    IntArray ledgerSlot = new IntArray(1);
    List<TornadoNativeArray> slots = List.of(staging, slot, ledgerSlot);
    TaskClass code =
        device
            .compiler()
            .lower(upload ? UPLOAD : DOWNLOAD, upload ? 0 : 2, DType.I64, DType.I64, DType.I32);
    Consumer<TaskGraph> before =
        graph ->
            graph
                .transferToDevice(upload ? EVERY_EXECUTION : FIRST_EXECUTION, staging)
                .transferToDevice(FIRST_EXECUTION, slot, ledgerSlot);
    Consumer<TaskGraph> after =
        upload ? _ -> {} : graph -> graph.transferToHost(EVERY_EXECUTION, staging);
    Graph graph = device.compiler().compile(new Graph.Recipe(code, slots, before, after));
    return new Stage(staging, slot, ledgerSlot, graph);
  }
}
