package org.tornadolinalg.internal.kernel.lang;

import java.util.List;
import org.tornadolinalg.internal.kernel.tree.Op;
import org.tornadolinalg.internal.kernel.tree.Reg;
import org.tornadolinalg.internal.kernel.tree.Stmt;

/** A variable in a kernel. It keeps the type of its first value. */
public final class Var {
  private final Val cell;

  Var(Val initial, boolean perItem) {
    cell = copy(initial, perItem);
  }

  /** Returns the value that it has now. */
  public Val get() {
    return copy(cell, false);
  }

  public void set(Val value) {
    Val converted = value.cast(cell.dtype());
    cell.tree.add(new Stmt.Assign(cell.re, converted.re));
    if (cell.im != null) {
      cell.tree.add(new Stmt.Assign(cell.im, converted.imag().re));
    }
  }

  /** Adds to it. */
  public void add(Val value) {
    set(cell.plus(value));
  }

  Reg register() {
    return cell.re;
  }

  private static Val copy(Val value, boolean perItem) {
    Reg re = copy(value.tree, value.re, perItem);
    return new Val(value.tree, re, value.im == null ? null : copy(value.tree, value.im, perItem));
  }

  private static Reg copy(Tree tree, Reg source, boolean perItem) {
    Reg target = tree.register(source.type(), perItem);
    tree.add(new Stmt.Let(target, Op.COPY, List.of(source)));
    return target;
  }
}
