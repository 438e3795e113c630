package org.tornadolinalg.internal.runtime;

import java.util.List;

/**
 * The arrays that an operation reads and writes. Operations whose claims conflict run one after the
 * other, in the order in which they came.
 */
public final class Claim {
  /** For an operation that does not say what it uses. */
  static final Claim EVERYTHING = new Claim(List.of(), List.of());

  /** For an operation that uses no array made before it. */
  public static final Claim NOTHING = new Claim(List.of(), List.of());

  private final List<Operand> read;
  private final List<Operand> written;

  public Claim(List<Operand> read, List<Operand> written) {
    this.read = read;
    this.written = written;
  }

  boolean conflictsWith(Claim other) {
    return equals(EVERYTHING)
        || other.equals(EVERYTHING)
        || disturbs(other)
        || other.disturbs(this);
  }

  boolean covers(Storage storage) {
    return equals(EVERYTHING) || holds(read, storage) || holds(written, storage);
  }

  private boolean disturbs(Claim other) {
    for (Operand operand : written) {
      for (Strided part : operand.parts()) {
        if (other.covers(part.storage())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean holds(List<Operand> operands, Storage storage) {
    for (Operand operand : operands) {
      for (Strided part : operand.parts()) {
        if (part.storage().equals(storage)) {
          return true;
        }
      }
    }
    return false;
  }
}
