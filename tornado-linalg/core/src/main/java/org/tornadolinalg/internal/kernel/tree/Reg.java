package org.tornadolinalg.internal.kernel.tree;

import org.tornadolinalg.DType;

/**
 * A named real value; a complex one is two of them. A {@code BOOL} is an int that is 0 or 1.
 *
 * @param perItem whether each item of a work group has its own, which survives barriers
 */
public record Reg(int id, DType type, boolean perItem) {
  // Written out: a record's own are slow to start.
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Reg that
        && id == that.id
        && type == that.type
        && perItem == that.perItem;
  }

  @Override
  public String toString() {
    return "r" + id;
  }
}
