package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;

/**
 * Status words by which a kernel reports a failure that depends on data. A kernel raises a flag by
 * storing its ticket, which no earlier flag had, so a flag needs no launch to clear it.
 */
public final class Flags {
  /** How many flags an operation may hold at once. */
  private static final int WORDS = 16;

  /** A status word: pass {@code word} as an operand and {@code ticket} as an {@code I64} scalar. */
  public record Flag(Strided word, long ticket) {
    /** Reads the word, waiting for the device. */
    public boolean isRaised() {
      long[] value = new long[1];
      word.engine().download(word, MemorySegment.ofArray(value));
      return value[0] == ticket;
    }
  }

  private final Engine engine;
  private @Nullable Strided words;
  private long tickets;

  Flags(Engine engine) {
    this.engine = engine;
  }

  /** Returns a flag that is not raised. */
  public Flag next() {
    engine.requireReadable();
    if (words == null) {
      Storage storage = engine.allocateForGood((long) WORDS * Long.BYTES);
      Strided fresh = Strided.matrix(storage, DType.I64, 1, WORDS).transposed();
      try {
        engine.upload(MemorySegment.ofArray(new long[WORDS]), fresh);
      } catch (RuntimeException e) {
        storage.free();
        throw e;
      }
      words = fresh;
    }
    tickets++;
    return new Flag(words.part((int) (tickets % WORDS), 0, 1, 1), tickets);
  }
}
