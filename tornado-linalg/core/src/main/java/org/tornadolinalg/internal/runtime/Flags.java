package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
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

  Flags(Engine engine) {
    this.engine = engine;
  }

  /** Returns {@link #next}, or in a recording the one flag that all its steps share. */
  public Flag nextOrRecorded() {
    Tape tape = engine.tape();
    return tape == null ? next() : tape.checks().flag(engine);
  }

  /**
   * Has some details examined if a flag is raised: now, or in a recording at the end of each
   * replay, where another step may have raised it.
   */
  public void whenRaised(Flag flag, Strided details, Consumer<Strided> examine) {
    Tape tape = engine.tape();
    if (tape != null) {
      tape.checks().add(details, examine);
    } else if (flag.isRaised()) {
      examine.accept(details);
    }
  }

  /** Returns whether this thread is recording, so that checks wait for a replay. */
  public boolean areDeferred() {
    return engine.tape() != null;
  }

  /** Returns a flag that is not raised. */
  public Flag next() {
    engine.requireReadable();
    Seat seat = engine.turns().current();
    Strided words = seat.flagWords;
    if (words == null) {
      words = allocateWords(seat);
      seat.flagWords = words;
    }
    seat.tickets++;
    return new Flag(words.part((int) (seat.tickets % WORDS), 0, 1, 1), seat.tickets);
  }

  private Strided allocateWords(Seat seat) {
    long bytes = (long) WORDS * Long.BYTES;
    Storage storage = seat.isFirst() ? engine.allocateForGood(bytes) : engine.allocate(bytes);
    Strided fresh = Strided.matrix(storage, DType.I64, 1, WORDS).transposed();
    try {
      engine.upload(MemorySegment.ofArray(new long[WORDS]), fresh);
    } catch (RuntimeException e) {
      storage.free();
      throw e;
    }
    return fresh;
  }
}
