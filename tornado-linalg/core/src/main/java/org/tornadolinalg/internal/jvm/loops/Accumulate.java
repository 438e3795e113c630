package org.tornadolinalg.internal.jvm.loops;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Folds native memory into {@link Precision#line} running values, number {@code i} into value
 * {@code i} modulo their count. A sum takes a few terms at a time plainly, and keeps what rounding
 * then takes from it in a second line.
 */
public final class Accumulate extends Loop<Accumulate.Form> {
  /** The lines that are taken at once, so that no addition waits for the one before. */
  public static final int STEP = 4;

  /** What a running value keeps. */
  public enum Kind {
    SUM,
    PRODUCTS,
    MAX,
    MIN,
    MAGNITUDE;

    public boolean adds() {
      return this == SUM || this == PRODUCTS;
    }
  }

  /** Only products read y. The count is a multiple of {@link #STEP} lines. */
  @FunctionalInterface
  public interface Form {
    void run(
        MemorySegment x,
        long xAt,
        MemorySegment y,
        long yAt,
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
    Memory values = k.memory();
    Index count = k.index();
    int width = Math.min(precision.line, 2 * k.lanes);
    int leaf = leaf();
    ShortLoops s = new ShortLoops(k, count);
    s.loop(
        Index.ZERO,
        count,
        leaf,
        start -> {
          Index end = s.smaller(start.plus(leaf), count);
          s.loop(
              Index.ZERO,
              Index.of(precision.line),
              width,
              first ->
                  foldLeaf(s, x, y, start.plus(first), end, values.plus(first), width / k.lanes));
        });
  }

  private int leaf() {
    return precision.plainTerms * STEP * precision.line;
  }

  private void foldLeaf(
      ShortLoops s, Memory x, Memory y, Index start, Index end, Memory values, int vectors) {
    LoopCode k = s.k;
    int line = precision.line;
    Value[] running = new Value[STEP * vectors];
    Arrays.setAll(
        running,
        n -> kind.adds() ? k.zero(k.lanes) : k.load(values.plus(n / STEP * k.lanes), k.lanes));
    s.loop(
        start,
        end,
        STEP * line,
        i -> {
          for (int n = 0; n < running.length; n++) {
            Index at = i.plus(n % STEP * line + n / STEP * k.lanes);
            k.assign(running[n], next(k, running[n], x.plus(at), y.plus(at)));
          }
        });
    for (int n = 0; n < running.length; n += STEP) {
      Value term =
          join(k, join(k, running[n], running[n + 1]), join(k, running[n + 2], running[n + 3]));
      Memory place = values.plus(n / STEP * k.lanes);
      if (kind.adds()) {
        addExactly(k, place, place.plus(line), term);
      } else {
        k.store(place, term);
      }
    }
  }

  private Value next(LoopCode k, Value running, Memory x, Memory y) {
    Value term = k.load(x, k.lanes);
    return kind == Kind.PRODUCTS
        ? k.addProduct(running, term, k.load(y, k.lanes))
        : join(k, running, kind == Kind.MAGNITUDE ? k.abs(term) : term);
  }

  private Value join(LoopCode k, Value a, Value b) {
    return kind.adds() ? k.plus(a, b) : k.call(kind == Kind.MIN ? "min" : "max", a, b);
  }

  private static void addExactly(LoopCode k, Memory totals, Memory errors, Value term) {
    Value total = k.load(totals, k.lanes);
    Value sum = k.plus(total, term);
    Value taken = k.minus(sum, total);
    Value lost = k.plus(k.minus(total, k.minus(sum, taken)), k.minus(term, taken));
    k.store(errors, k.plus(k.load(errors, k.lanes), lost));
    k.store(totals, sum);
  }

  @Override
  void drill(Form form, Drill d) {
    int count = d.trips() * STEP * precision.line + d.few() / 4 * leaf();
    form.run(d.source, d.few(), d.target, 0, d.y, 0, count);
  }
}
