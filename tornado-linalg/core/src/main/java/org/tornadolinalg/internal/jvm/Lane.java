package org.tornadolinalg.internal.jvm;

import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.jvm.threads.Workers;

/** What one launch at a time may use: workers, and routines with their scratch memory. */
final class Lane {
  final int number;
  final Workers workers;
  private @Nullable JvmRoutines routines;

  Lane(int number, int threads) {
    this.number = number;
    workers = new Workers(threads);
  }

  synchronized JvmRoutines routines() {
    if (routines == null) {
      routines = new JvmRoutines(workers);
    }
    return routines;
  }
}
