package org.tornadolinalg.internal.jvm.loops;

/** Sets {@code y = alpha·x + beta·y}. */
public final class Update extends Loop<Update.Form> {
  /** The loop's parameters. */
  @FunctionalInterface
  public interface Form {
    void run(double alpha, Numbers x, int xAt, double beta, Numbers y, int yAt, int count);
  }

  Update(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Value alpha = k.number();
    Memory x = k.memory();
    Value beta = k.number();
    Memory y = k.memory();
    k.sweep(
        k.index(),
        (i, lanes) -> {
          Value scaled = k.times(k.load(y.plus(i), lanes), beta);
          k.store(y.plus(i), k.addProduct(scaled, alpha, k.load(x.plus(i), lanes)));
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(1, d.x, d.few(), 1, d.y, d.few(), d.count());
  }
}
