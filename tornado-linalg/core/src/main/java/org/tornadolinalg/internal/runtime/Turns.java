package org.tornadolinalg.internal.runtime;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A device's lock, and the operations in progress. An operation holds the lock except while one of
 * its launches runs, so launches of several threads overlap, and all bookkeeping is serial.
 */
@SuppressWarnings("LockNotBeforeTry") // The lock is taken and released in different calls.
final class Turns {
  /** The lock is held for microseconds at a time, which is less than parking a thread costs. */
  private static final int SPINS = 400;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition seatLeft = lock.newCondition();
  private final Semaphore vacancies;
  private final ArrayDeque<Seat> vacant = new ArrayDeque<>();
  private final int seats;

  /** In order of arrival. */
  private final List<Seat> taken = new ArrayList<>();

  /** That of the lock's holder, if it is in an operation. */
  private @Nullable Seat current;

  Turns(int seats) {
    this.seats = seats;
    vacancies = new Semaphore(seats);
    for (int number = 0; number < seats; number++) {
      vacant.add(new Seat(number));
    }
  }

  Seat current() {
    return Objects.requireNonNull(current, "no operation is in progress");
  }

  /** Takes the lock and a seat, once no earlier claim conflicts. A nested call keeps its seat. */
  Seat enter(Claim claim) {
    if (lock.isHeldByCurrentThread()) {
      Seat outer = current();
      lock.lock();
      return outer;
    }
    vacancies.acquireUninterruptibly();
    lock();
    Seat seat = vacant.pop();
    seat.claim = claim;
    seat.committed = false;
    taken.add(seat);
    while (mustWait(seat)) {
      seatLeft.awaitUninterruptibly();
    }
    seat.running = true;
    current = seat;
    return seat;
  }

  private boolean mustWait(Seat seat) {
    for (int n = 0; !taken.get(n).equals(seat); n++) {
      if (taken.get(n).claim.conflictsWith(seat.claim)) {
        return true;
      }
    }
    return false;
  }

  void leave(Seat seat) {
    if (lock.getHoldCount() > 1) {
      lock.unlock();
      return;
    }
    taken.remove(seat);
    seat.vacate();
    if (seat.isFirst()) {
      vacant.addFirst(seat);
    } else {
      vacant.addLast(seat);
    }
    current = null;
    seatLeft.signalAll();
    lock.unlock();
    vacancies.release();
  }

  /** Runs housekeeping, which launches nothing. */
  void locked(Runnable action) {
    lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  /** Runs a launch, and lets other operations go on meanwhile unless this one is nested. */
  void aside(Runnable launch) {
    if (seats == 1 || lock.getHoldCount() > 1) {
      launch.run();
      return;
    }
    Seat seat = current();
    current = null;
    lock.unlock();
    try {
      launch.run();
    } finally {
      lock();
      current = seat;
    }
  }

  /** Waits until no other running operation has a claim of some kind. The lock must be held. */
  void awaitNone(Predicate<Claim> kind) {
    Seat own = current;
    while (anyRuns(kind, own)) {
      current = null;
      seatLeft.awaitUninterruptibly();
    }
    current = own;
  }

  private boolean anyRuns(Predicate<Claim> kind, @Nullable Seat except) {
    for (Seat seat : taken) {
      if (seat.running && !seat.equals(except) && kind.test(seat.claim)) {
        return true;
      }
    }
    return false;
  }

  private void lock() {
    for (int spin = 0; spin < SPINS; spin++) {
      if (!lock.isLocked() && lock.tryLock()) {
        return;
      }
      if (lock.isHeldByCurrentThread()) {
        break;
      }
      Thread.onSpinWait();
    }
    lock.lock();
  }
}
