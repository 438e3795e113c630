package org.tornadolinalg.internal.jvm.loops;

/**
 * The heart of the matrix product in plain code. HotSpot turns it into vector code by itself, and
 * within milliseconds, because every row is an array of its own that is walked from its start.
 */
public final class RowProducts extends Loop<RowProducts.Form> {
  public static final int ROWS = 2;
  public static final int TERMS = 4;

  /** Adds to rows of C, one after the other, rows of B times their entries of A, as in a tile. */
  @FunctionalInterface
  public interface Form {
    void run(Numbers a, int aAt, Numbers[] b, int bRow, Numbers[] c, int cRow, int count);
  }

  RowProducts(Precision precision) {
    super(precision, Form.class);
  }

  @Override
  void write(LoopCode k) {
    Memory a = k.memory();
    Memory[] b = k.arrays(TERMS);
    Memory[] c = k.arrays(ROWS);
    Value[] weights = new Value[ROWS * TERMS];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = k.load(a.plus(i / TERMS * Tile.A_PITCH + i % TERMS), 1);
    }
    k.sweep(
        k.index(),
        (j, lanes) -> {
          Value[] sums = new Value[ROWS];
          for (int i = 0; i < ROWS; i++) {
            sums[i] = k.load(c[i].plus(j), lanes);
          }
          for (int t = 0; t < TERMS; t++) {
            Value entry = k.load(b[t].plus(j), lanes);
            for (int i = 0; i < ROWS; i++) {
              k.addProduct(sums[i], weights[i * TERMS + t], entry);
            }
          }
          for (int i = 0; i < ROWS; i++) {
            k.store(c[i].plus(j), sums[i]);
          }
        });
  }
}
