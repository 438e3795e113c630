package org.tornadolinalg.internal.jvm.loops;

import static org.tornadolinalg.internal.jvm.loops.LockstepEigh.LINK;
import static org.tornadolinalg.internal.jvm.loops.LockstepEigh.VECTOR;

import java.lang.classfile.Label;
import org.tornadolinalg.internal.jvm.loops.Lockstep.Condition;

/**
 * Implicit QL steps on the lines of {@link LockstepEigh}. Each lane has its own end of the block,
 * and beyond it idles through rotations that change nothing.
 */
final class LockstepQl {
  private static final int MOST_STEPS = 30;

  private final Lockstep s;
  private final LoopCode k;

  /** The last row that links which are not negligible join to the top one, and its entry. */
  private final Value end;

  private final Value lastEntry;

  /** The least length that a rotation was taken from, or 0 where the steps ran out. */
  private final Value least;

  private LockstepQl(Lockstep s) {
    this.s = s;
    k = s.k;
    end = s.variable(s.zero);
    lastEntry = s.variable(s.zero);
    least = s.variable(s.one);
  }

  static void iterate(Lockstep s) {
    LockstepQl ql = new LockstepQl(s);
    s.loop(s.n.plus(-1), ql::separate);
    s.require(s.power(-45, -450), ql.least);
  }

  /** Takes steps until the top row stands alone in every lane. */
  private void separate(Index top) {
    Value position = s.number(top);
    Value stepsLeft = s.constant(MOST_STEPS);
    Label again = s.code.newBoundLabel();
    Label done = s.code.newLabel();
    findEnd(top);
    k.assign(stepsLeft, k.minus(stepsLeft, s.one));
    s.assignIf(s.less(stepsLeft, s.zero), end, position);
    Condition coupled = s.less(position, end);
    s.jumpUnlessAny(coupled, done);
    s.assignIf(coupled, least, k.call("min", least, stepsLeft));
    step(top, coupled);
    s.code.goto_(again).labelBinding(done);
  }

  private void findEnd(Index top) {
    Value share = s.constant(s.epsilon / 2);
    Value floor = s.constant(s.epsilon * s.epsilon);
    Value position = s.number(s.n.plus(-1));
    Value below = s.get(s.line(s.n.plus(-1)));
    k.assign(end, position);
    k.assign(lastEntry, below);
    s.downwards(
        top,
        s.n.plus(-1),
        i -> {
          Index line = s.line(i);
          Value entry = s.get(line);
          Value negligible = s.plusProduct(floor, k.plus(k.abs(entry), k.abs(below)), share);
          Condition joined = s.less(negligible, k.abs(s.get(line.plus(LINK))));
          k.assign(position, k.minus(position, s.one));
          k.assign(end, s.choose(joined, end, position));
          k.assign(lastEntry, s.choose(joined, lastEntry, entry));
          k.assign(below, entry);
        });
  }

  private Value shift(Index line) {
    Value entry = s.get(line);
    Value link = s.get(line.plus(LINK));
    Value square = k.times(link, link);
    Value half = k.times(k.minus(s.get(line.plus(s.pitch)), entry), s.constant(0.5));
    Value radius = s.sqrt(s.plusProduct(square, half, half));
    Value far = k.plus(half, s.choose(s.less(half, s.zero), s.negated(radius), radius));
    return k.minus(entry, k.over(square, far));
  }

  /** Chases the bulge of Wilkinson's shift from the end of a block to its top. */
  private void step(Index top, Condition coupled) {
    Index first = s.line(top);
    Value pivot = k.minus(lastEntry, shift(first));
    Value cos = s.variable(s.one);
    Value sin = s.variable(s.one);
    Value moved = s.variable(s.zero);
    Value position = s.number(s.n.plus(-1));
    s.downwards(
        top,
        s.n.plus(-1),
        i -> {
          Index line = s.line(i);
          Index next = k.variable(line.plus(s.pitch));
          Condition inside = s.less(position, end);
          k.assign(position, k.minus(position, s.one));
          Condition active = s.less(position, end);
          Value link = s.get(line.plus(LINK));
          Value bulge = k.times(sin, link);
          Value kept = k.times(cos, link);
          Value length = s.sqrt(k.addProduct(k.times(bulge, bulge), pivot, pivot));
          Value divisor = s.choose(active, length, s.one);
          s.assignIf(s.less(divisor, least), least, divisor);
          Value outside = s.choose(active, s.zero, s.get(next.plus(LINK)));
          s.set(next.plus(LINK), s.choose(inside, length, outside));
          s.assignIf(active, cos, k.over(pivot, length));
          s.assignIf(active, sin, k.over(bulge, length));
          Value turn = s.choose(active, sin, s.zero);
          Value lower = k.minus(s.get(next), moved);
          Value mixed =
              k.addProduct(k.times(k.minus(s.get(line), lower), turn), k.plus(kept, kept), cos);
          k.assign(moved, k.times(turn, mixed));
          s.set(next, k.plus(lower, moved));
          s.assignIf(active, pivot, k.addProduct(s.negated(kept), cos, mixed));
          rotate(line, next, cos, turn);
        });
    s.set(first, k.minus(s.get(first), moved));
    s.set(first.plus(LINK), s.choose(coupled, pivot, s.get(first.plus(LINK))));
  }

  private void rotate(Index line, Index next, Value cos, Value sin) {
    Value minusSin = s.negated(sin);
    s.loop(
        line.plus(VECTOR),
        next,
        at -> {
          Value x = s.get(at);
          Value y = s.get(at.plus(s.pitch));
          s.set(at, k.addProduct(k.times(x, cos), y, minusSin));
          s.set(at.plus(s.pitch), k.addProduct(k.times(y, cos), x, sin));
        });
  }
}
