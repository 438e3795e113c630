package org.tornadolinalg.tornadovm.internal;

import org.tornadolinalg.KernelException;

/**
 * Counts launches on the device and on the host. When a driver refuses a launch, TornadoVM prints a
 * code and throws nothing; the counts then differ, and the next read from the device throws.
 */
final class Ledger {
  /** The word that the first item of each task increments. */
  static final int LAUNCHES = 0;

  /** The word that is 1 in the real ledger, and 0 in a graph's own before it is pointed there. */
  static final int GATE = 1;

  static final int WORDS = 2;

  private final TornadoSlab slab;
  private int expected;

  Ledger(TornadoSlab slab) {
    this.slab = slab;
  }

  TornadoSlab slab() {
    return slab;
  }

  void expect(int launches) {
    expected += launches;
  }

  void verify(int counted) {
    int lost = expected - counted;
    expected = counted;
    if (lost > 0) {
      throw new KernelException(
          "the driver refused "
              + lost
              + " launches since the last read from the device, so their"
              + " results are not valid; its error codes are on standard output");
    }
  }
}
