package org.tornadolinalg.internal.jvm.loops;

/**
 * Turns a few rows into columns. It stays plain, since the Vector API's shuffles cost more than
 * moving each number on 256-bit machines.
 */
public final class Transpose extends Loop<Transpose.Form> {
  /** The numbers that one call puts into each row of the target. */
  private static final int RUN = 4;

  /** A pitch is the distance between rows, of either sign. */
  @FunctionalInterface
  public interface Form {
    void run(
        Numbers source,
        int from,
        int sourcePitch,
        Numbers target,
        int to,
        int targetPitch,
        int cols);
  }

  /** The numbers in an element. */
  private final int parts;

  Transpose(Precision precision, int parts) {
    super(precision, Form.class);
    this.parts = parts;
  }

  /** Copies element (i, j) of the source to (j, i) of the target. */
  public void copy(
      Numbers source,
      int from,
      int sourcePitch,
      Numbers target,
      int to,
      int targetPitch,
      int rows,
      int cols) {
    Form form = plain();
    int row = 0;
    for (; row + RUN / parts <= rows; row += RUN / parts) {
      form.run(
          source,
          from + row * sourcePitch,
          sourcePitch,
          target,
          to + row * parts,
          targetPitch,
          cols);
    }
    for (int i = row * parts; i < rows * parts; i++) {
      int first = from + i / parts * sourcePitch + i % parts;
      for (int j = 0; j < cols; j++) {
        target.set(to + j * targetPitch + i, source.get(first + j * parts));
      }
    }
  }

  @Override
  void write(LoopCode k) {
    Memory source = k.memory();
    Index sourcePitch = k.index();
    Memory target = k.memory();
    Index targetPitch = k.index();
    k.loop(
        k.index(),
        col -> {
          Memory to = target.plus(k.product(col, targetPitch));
          Value[] run = new Value[RUN];
          for (int i = 0; i < RUN; i++) {
            Memory row = source.plus(sourcePitch.times(i / parts)).plus(i % parts);
            run[i] = k.load(row.plus(col.times(parts)), 1);
          }
          for (int i = 0; i < RUN; i++) {
            k.store(to.plus(i), run[i]);
          }
        });
  }
}
