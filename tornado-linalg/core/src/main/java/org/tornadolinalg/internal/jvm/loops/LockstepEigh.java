package org.tornadolinalg.internal.jvm.loops;

import static org.tornadolinalg.internal.jvm.loops.LockstepLoop.ASYMMETRIC;
import static org.tornadolinalg.internal.jvm.loops.LockstepLoop.GIVEN_UP;
import static org.tornadolinalg.internal.jvm.loops.LockstepLoop.SCALE;

/**
 * Symmetric spectra, in lockstep. Line j holds an eigenvalue, a link of the tridiagonal matrix, a
 * reflector's τ, and an eigenvector if they are wanted. After the lines come the rows of A, and
 * then n cells of scratch.
 */
public final class LockstepEigh {
  static final int LINK = 1;
  private static final int TAU = 2;

  /** Where in a line its eigenvector starts. */
  public static final int VECTOR = 3;

  private LockstepEigh() {}

  private static Index row(Lockstep s, Index i) {
    return s.k.variable(s.line(s.n).plus(s.k.product(i, s.n)));
  }

  /** Compares A's halves, and scales the upper one to unit size. */
  static void scale(Lockstep s) {
    LoopCode k = s.k;
    Value largest = s.variable(s.zero);
    Value gap = s.variable(s.zero);
    s.loop(
        s.n,
        i -> {
          Index row = row(s, i);
          Index mirror = k.variable(row.plus(i));
          s.loop(
              row.plus(i),
              row.plus(s.n),
              at -> {
                Value x = s.get(at);
                k.assign(largest, k.call("max", largest, k.abs(x)));
                k.assign(gap, k.call("max", gap, k.abs(k.minus(x, s.get(mirror)))));
                s.advance(mirror, s.n);
              });
        });
    Value scale = s.toUnit(largest);
    Value size = k.times(largest, scale);
    Value rounding = k.times(size, s.constant(Math.pow(s.epsilon, 0.75)));
    s.set(SCALE, scale);
    s.set(GIVEN_UP, s.choose(s.less(s.constant(0.5), size), s.zero, s.one));
    s.set(ASYMMETRIC, s.choose(s.less(k.times(gap, scale), rounding), s.zero, s.one));
    s.loop(
        s.n,
        i -> {
          Index row = row(s, i);
          s.loop(row.plus(i), row.plus(s.n), at -> s.set(at, k.times(s.get(at), scale)));
        });
  }

  /** Reduces the upper half to a tridiagonal matrix. Row j keeps reflector j. */
  static void reduce(Lockstep s) {
    LoopCode k = s.k;
    Index w = row(s, s.n);
    s.loop(
        s.n.plus(-2),
        j -> {
          Index top = j.plus(1);
          Index v = row(s, j);
          Value head = s.get(v.plus(top));
          Value tail = s.variable(s.zero);
          s.loop(
              v.plus(top).plus(1),
              v.plus(s.n),
              at -> {
                Value x = s.get(at);
                k.addProduct(tail, x, x);
              });
          // Beside a matrix of unit size, a tail whose squares come near underflow is zero.
          Lockstep.Condition needed = s.less(s.power(-100, -900), tail);
          Value length = s.sqrt(s.plusProduct(tail, head, head));
          Value image = s.choose(s.less(head, s.zero), length, s.negated(length));
          Value gap = k.minus(head, image);
          Value inverse = s.choose(needed, k.over(s.one, gap), s.zero);
          Value tau = s.choose(needed, k.over(s.negated(gap), image), s.zero);
          s.loop(
              top,
              s.n,
              i -> {
                s.set(v.plus(i), k.times(s.get(v.plus(i)), inverse));
                s.set(w.plus(i), s.zero);
              });
          s.set(v.plus(top), s.one);
          reflect(s, top, v, tau, w);
          s.set(v.plus(top), s.choose(needed, image, head));
          s.set(s.line(j).plus(TAU), tau);
        });
    s.loop(
        s.n,
        j -> {
          Index line = s.line(j);
          Index corner = row(s, j).plus(j);
          s.set(line, s.get(corner));
          s.set(line.plus(LINK), s.get(corner.plus(1)));
        });
  }

  /** Applies a reflector on both sides, as an update of rank two. W starts as zeros. */
  private static void reflect(Lockstep s, Index top, Index v, Value tau, Index w) {
    LoopCode k = s.k;
    Value along = s.variable(s.zero);
    s.loop(
        top,
        s.n,
        i -> {
          Index row = row(s, i);
          Value vi = s.get(v.plus(i));
          Value sum = k.times(s.get(row.plus(i)), vi);
          s.loop(
              i.plus(1),
              s.n,
              c -> {
                Value x = s.get(row.plus(c));
                k.addProduct(sum, x, s.get(v.plus(c)));
                s.set(w.plus(c), k.addProduct(s.get(w.plus(c)), x, vi));
              });
          Value wi = k.times(k.plus(sum, s.get(w.plus(i))), tau);
          s.set(w.plus(i), wi);
          k.addProduct(along, wi, vi);
        });
    Value share = k.times(k.times(along, tau), s.constant(0.5));
    s.downwards(
        top,
        s.n,
        i -> {
          Index row = row(s, i);
          Value vi = s.get(v.plus(i));
          Value wi = k.addProduct(s.negated(s.get(w.plus(i))), share, vi);
          s.set(w.plus(i), wi);
          s.loop(
              i,
              s.n,
              c -> {
                Value x = k.addProduct(s.get(row.plus(c)), vi, s.get(w.plus(c)));
                s.set(row.plus(c), k.addProduct(x, wi, s.get(v.plus(c))));
              });
        });
  }

  /** Sets the eigenvectors to the product of the reflectors. */
  static void multiplyReflectors(Lockstep s) {
    LoopCode k = s.k;
    s.loop(
        s.n,
        j -> {
          Index z = s.line(j).plus(VECTOR);
          s.loop(z, z.plus(s.n), at -> s.set(at, s.zero));
          s.set(z.plus(j), s.one);
        });
    s.downwards(
        Index.ZERO,
        s.n.plus(-2),
        j -> {
          Index top = j.plus(1);
          Index v = row(s, j);
          Value factor = s.negated(s.get(s.line(j).plus(TAU)));
          s.loop(
              top,
              s.n,
              c -> {
                Index z = k.variable(s.line(c).plus(VECTOR));
                Value head = s.get(z.plus(top));
                Value sum = s.variable(head);
                s.loop(
                    top.plus(1), s.n, i -> k.addProduct(sum, s.get(v.plus(i)), s.get(z.plus(i))));
                Value share = k.times(sum, factor);
                s.set(z.plus(top), k.plus(head, share));
                s.loop(
                    top.plus(1),
                    s.n,
                    i -> s.set(z.plus(i), k.addProduct(s.get(z.plus(i)), share, s.get(v.plus(i)))));
              });
        });
  }

  /** Undoes the scaling, and sorts. Idle steps may have turned 0 into −0; adding 0 hides them. */
  static void finish(Lockstep s) {
    LoopCode k = s.k;
    Value scale = s.get(SCALE);
    s.loop(
        s.n,
        j -> {
          Index line = s.line(j);
          s.set(line, k.over(s.get(line), scale));
          s.loop(line, line.plus(s.pitch), at -> s.set(at, k.plus(s.get(at), s.zero)));
        });
    s.loop(s.n.plus(-1), j -> s.bringUpLargest(j, Index.ZERO, s::negated));
  }
}
