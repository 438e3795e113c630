package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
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

  /** For each seat, the last of its own words that it took. */
  private int[] taken = {};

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
    if (words == null) {
      int all = WORDS * engine.turns().seats();
      taken = new int[engine.turns().seats()];
      Storage storage = engine.allocateForGood((long) all * Long.BYTES);
      Strided fresh = Strided.matrix(storage, DType.I64, 1, all).transposed();
      try {
        engine.upload(MemorySegment.ofArray(new long[all]), fresh);
      } catch (RuntimeException e) {
        storage.free();
        throw e;
      }
      words = fresh;
    }
    tickets++;
    int seat = engine.turns().current().number;
    taken[seat] = (taken[seat] + 1) % WORDS;
    return new Flag(words.part(seat * WORDS + taken[seat], 0, 1, 1), tickets);
  }
}
