package org.tornadolinalg.internal.jvm.loops;

/**
 * Turns the running sums within runs of {@link #RUN} numbers into those of the whole. Each gets the
 * carry of its run and then that of all runs, both as a high and a low part.
 */
public final class AddCarries extends Loop<AddCarries.Form> {
  public static final int RUN = 16;

  /** The carries of the runs are pairs, the high part first. */
  @FunctionalInterface
  public interface Form {
    void run(
        Numbers sums,
        int sumsAt,
        Numbers carries,
        int carriesAt,
        double high,
        double low,
        int runs);
  }

  AddCarries(Precision precision) {
    super(precision, Form.class, !precision.single);
  }

  @Override
  void write(LoopCode k) {
    Memory sums = k.memory();
    Memory carries = k.memory();
    Value high = k.number();
    Value low = k.number();
    k.loop(
        k.index(),
        run -> {
          Value ownHigh = k.loadToAllLanes(carries.plus(run.times(2)), k.lanes);
          Value ownLow = k.loadToAllLanes(carries.plus(run.times(2)).plus(1), k.lanes);
          for (int i = 0; i < RUN; i += k.lanes) {
            Memory place = sums.plus(run.times(RUN)).plus(i);
            Value local = k.plus(ownHigh, k.plus(ownLow, k.load(place, k.lanes)));
            k.store(place, k.plus(high, k.plus(low, local)));
          }
        });
  }

  @Override
  void drill(Form form, Drill d) {
    form.run(d.y, d.few(), d.x, 0, 0, 0, d.trips());
  }
}
