package org.tornadolinalg.internal.jvm.loops;

/**
 * Sums {@code w/(g − x)} and {@code w/(g − x)²} over the poles of a secular equation, where {@code
 * g = (d − origin)·(factor·d + added)}. There are {@link Precision#line} running sums of each.
 */
public final class PoleSums extends Loop<PoleSums.Form> {
  /**
   * Takes so many lines of poles, {@code step} apart, and writes the values and then the slopes.
   */
  @FunctionalInterface
  public interface Form {
    void run(
        Numbers d,
        int dAt,
        Numbers w,
        int wAt,
        int step,
        int lines,
        double origin,
        double factor,
        double added,
        double x,
        Numbers sums,
        int sumsAt);
  }

  PoleSums(Precision precision) {
    super(precision, Form.class, !precision.single);
  }

  @Override
  void write(LoopCode k) {
    Memory d = k.memory();
    Memory w = k.memory();
    Index step = k.index();
    Index lines = k.index();
    Value origin = k.number();
    Value factor = k.number();
    Value added = k.number();
    Value x = k.number();
    Memory sums = k.memory();
    Value one = k.constant(1);
    ShortLoops s = new ShortLoops(k, lines.plus(1));
    int vectors = Math.min(2, precision.line / k.lanes);
    s.loop(
        Index.ZERO,
        Index.of(precision.line),
        vectors * k.lanes,
        first -> {
          Value[] running = new Value[2 * vectors];
          for (int i = 0; i < running.length; i++) {
            running[i] = k.zero(k.lanes);
          }
          Index at = k.variable(first);
          s.loop(
              lines,
              _ -> {
                for (int v = 0; v < vectors; v++) {
                  Value pole = k.load(d.plus(at).plus(v * k.lanes), k.lanes);
                  Value gap = k.times(k.minus(pole, origin), k.plus(k.times(pole, factor), added));
                  Value inverse = k.over(one, k.minus(gap, x));
                  Value term = k.times(k.load(w.plus(at).plus(v * k.lanes), k.lanes), inverse);
                  k.assign(running[v], k.plus(running[v], term));
                  k.addProduct(running[vectors + v], term, inverse);
                }
                s.advance(at, step);
              });
          for (int i = 0; i < running.length; i++) {
            k.store(
                sums.plus(first).plus(i / vectors * precision.line + i % vectors * k.lanes),
                running[i]);
          }
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.x, d.few(), d.x, 0, precision.line, d.few() * d.trips(), 0, 0, 1, 1, d.y, 0);
  }
}
