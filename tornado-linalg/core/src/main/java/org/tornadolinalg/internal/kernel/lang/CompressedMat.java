package org.tornadolinalg.internal.kernel.lang;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.tree.Reg;

/**
 * A sparse matrix inside a kernel. {@link #load} finds an entry by bisection, so every kernel can
 * read one; those written for it walk along its stored rows instead.
 */
public final class CompressedMat extends Mat {
  private final boolean turned;
  private final Mat indices;
  private final Mat values;

  CompressedMat(Arguments arguments, Form.Compressed form) {
    super(arguments, 3);
    turned = form.turned();
    indices = arguments.operand(form.indices());
    values = arguments.operand(form.values());
  }

  @Override
  public DType dtype() {
    return values.dtype();
  }

  /** Returns the place of a stored row's first entry, which is the end of the row before. */
  public Val start(Val row) {
    return indices.load(row);
  }

  /** Returns the stored column of the entry at a place. Place -1 may be read, and means nothing. */
  public Val column(Val place) {
    return indices.load((turned ? cols() : rows()).plus(1).plus(place));
  }

  public Val value(Val place) {
    return values.load(place);
  }

  /** Returns the place of entry (i, j), or -1 if it is not stored. */
  public Val place(Val i, Val j) {
    Val row = turned ? j : i;
    Val wanted = turned ? i : j;
    Val first = start(row);
    Val last = start(row.plus(1)).minus(1);
    Val steps = argument(2);
    Var found = new Var(first.min(last), false);
    Reg step = tree.register(DType.I32, false);
    tree.loop(
        step,
        integer(0).re,
        steps.re,
        integer(1).re,
        () -> {
          Val stride = integer(1).shiftLeft(steps.minus(1).minus(new Val(tree, step)));
          Val probe = found.get().plus(stride.min(last.minus(found.get())));
          found.set(wanted.lessThan(column(probe)).select(found.get(), probe));
        });
    Val stored = first.atMost(last).and(column(found.get()).equalTo(wanted));
    return stored.select(found.get(), integer(-1));
  }

  @Override
  public Val load(Val i, Val j) {
    Val place = place(i, j);
    Var entry = new Var(Val.constant(tree, dtype(), 0), false);
    tree.branch(place.greaterThan(-1).re, () -> entry.set(value(place)));
    return entry.get();
  }

  @Override
  public boolean hasStructuralZeros() {
    return true;
  }

  @Override
  public Val isStructuralZero(Val i, Val j) {
    return place(i, j).lessThan(0);
  }
}
