package org.tornadolinalg.internal.jvm.loops;

/** Divides numbers where they lie. */
public final class Divide extends Loop<Divide.Form> {
  /** The loop's parameters. */
  @FunctionalInterface
  public interface Form {
    void run(Numbers x, int at, int count, double divisor);
  }

  Divide(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory x = k.memory();
    Index count = k.index();
    Value divisor = k.number();
    k.sweep(count, (i, lanes) -> k.store(x.plus(i), k.over(k.load(x.plus(i), lanes), divisor)));
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.y, d.few(), d.count(), 1);
  }
}
