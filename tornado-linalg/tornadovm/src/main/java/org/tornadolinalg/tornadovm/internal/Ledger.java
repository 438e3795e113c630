package org.tornadolinalg.tornadovm.internal;

/**
 * Shows whether the driver has done all that it was asked. When a launch or a transfer fails,
 * TornadoVM prints a code and throws nothing.
 *
 * <p>Every array that is sent carries a <em>stamp</em>, a number that differs from its last one. A
 * task's last item adds the stamps that it finds to the ledger as it ends, and the host adds those
 * that it sent. Each read brings the device's sum along.
 */
final class Ledger {
  /** The word that each task increments as it starts, even with the gate closed. */
  static final int LAUNCHES = 0;

  /** The word that is 1 in the real ledger, and 0 in a graph's own before it is pointed there. */
  static final int GATE = 1;

  /** The sum of the stamps on tasks' numbers. */
  static final int TASK_STAMPS = 2;

  /** The sum of the stamps on uploaded data. */
  static final int DATA_STAMPS = 3;

  static final int WORDS = 4;

  private final TornadoSlab slab;
  private int expected;

  Ledger(TornadoSlab slab) {
    this.slab = slab;
  }

  TornadoSlab slab() {
    return slab;
  }

  void expect(int stamps) {
    expected += stamps;
  }

  /** Returns what the two sums of stamps should add up to. */
  int expected() {
    return expected;
  }
}
