package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;

/**
 * Folds each of four runs of native memory into {@link Precision#line} running values, number
 * {@code i} into value {@code i} modulo their count.
 */
public final class Accumulate extends Loop<Accumulate.Form> {
  /** What a running value keeps. */
  public enum Kind {
    SUM,
    PRODUCTS,
    MAX,
    MIN,
    MAGNITUDE
  }

  /**
   * Only products read y. The runs lie {@code pitch} apart, and count is a multiple of the sums.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment x,
        long xAt,
        MemorySegment y,
        long yAt,
        long pitch,
        Numbers values,
        int valuesAt,
        int count);
  }

  private final Kind kind;

  Accumulate(Precision precision, Kind kind) {
    super(precision, Form.class);
    this.kind = kind;
  }

  @Override
  void write(LoopCode k) {
    Memory x = k.memory();
    Memory y = k.memory();
    Index pitch = k.index();
    k.foldFourRows(
        k.memory(),
        precision.line,
        k.index(),
        false,
        (running, row, i) -> {
          Index at = pitch.times(row).plus(i);
          Value term = k.load(x.plus(at), k.lanes);
          return switch (kind) {
            case SUM -> k.plus(running, term);
            case PRODUCTS -> k.addProduct(running, term, k.load(y.plus(at), k.lanes));
            case MAX -> k.call("max", running, term);
            case MIN -> k.call("min", running, term);
            case MAGNITUDE -> k.call("max", running, k.abs(term));
          };
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.source, d.few(), d.target, 0, d.trips(), d.y, 0, d.trips() * precision.line);
  }
}
