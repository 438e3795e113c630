package org.tornadolinalg.internal.runtime;

import java.util.ArrayList;
import java.util.List;

/** What belongs to one of the operations that a device has in progress. */
final class Seat {
  final int number;
  final List<Storage> pending = new ArrayList<>();
  Claim claim = Claim.NOTHING;

  /** Whether its turn has come. */
  boolean running;

  /** Whether it has written to a user's array, and so must be finished. */
  boolean committed;

  Seat(int number) {
    this.number = number;
  }
}
