package org.tornadolinalg.internal.runtime;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tornadolinalg.DType;

/** The checks of a tape's steps, which cost one read a replay unless one fails. */
final class DeferredChecks {
  /** The flag's word starts with any contents; if that is its ticket, the checks run and pass. */
  private static final long TICKET = 0x5A17_C3E9_0B4D_6F21L;

  private final Tape tape;
  private final List<Runnable> checks = new ArrayList<>();
  private Flags.@Nullable Flag flag;

  DeferredChecks(Tape tape) {
    this.tape = tape;
  }

  Flags.Flag flag(Engine engine) {
    if (flag == null) {
      flag = new Flags.Flag(tape.pin(engine.vector(DType.I64, 1)), TICKET);
    }
    return flag;
  }

  void add(Strided details, Consumer<Strided> examine) {
    Strided kept = tape.pin(details);
    checks.add(() -> examine.accept(kept));
  }

  void run() {
    if (flag != null && !checks.isEmpty() && flag.isRaised()) {
      flag.word().engine().upload(MemorySegment.ofArray(new long[1]), flag.word());
      checks.forEach(Runnable::run);
    }
  }
}
