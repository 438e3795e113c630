package org.tornadolinalg.internal.runtime;

import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.spi.Buffer;
import org.tornadolinalg.internal.spi.CompiledKernel;

/** Meets {@link CompiledKernel#separateBuffers} for a launch with very many operands. */
final class Gathering {
  private static final Kernel GATHER =
      Kernel.perElement(
          "gather_buffer", 1, k -> k.operand().store(k.index(0), k.operand().load(k.index(0))));

  private Gathering() {}

  /** Replaces the last buffers with copies in one temporary, unless they share a slab already. */
  static void intoOneSlab(Engine engine, Buffer[] buffers) {
    int separate = CompiledKernel.separateBuffers(buffers.length);
    if (separate == buffers.length) {
      return;
    }
    List<Buffer> rest = Arrays.asList(buffers).subList(separate, buffers.length);
    if (rest.stream().map(Buffer::slab).distinct().count() == 1) {
      return;
    }
    Strided all =
        engine.vector(DType.I64, rest.stream().mapToLong(Buffer::bytes).sum() / Long.BYTES);
    Buffer whole = all.storage().buffer();
    int used = 0;
    for (int b = 0; b < rest.size(); b++) {
      Buffer buffer = rest.get(b);
      int words = (int) (buffer.bytes() / Long.BYTES);
      Strided source =
          Strided.matrix(new Storage(engine, buffer), DType.I64, 1, words).transposed();
      Launch.of(GATHER, all.rowRange(used, used + words), source).over(words);
      rest.set(
          b, new Buffer(whole.slab(), whole.offset() + (long) used * Long.BYTES, buffer.bytes()));
      used += words;
    }
  }
}
