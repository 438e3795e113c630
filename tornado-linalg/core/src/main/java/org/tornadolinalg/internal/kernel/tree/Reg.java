package org.tornadolinalg.internal.kernel.tree;

import org.tornadolinalg.DType;

/**
 * A named real value; a complex one is two of them. A {@code BOOL} is an int that is 0 or 1.
 *
 * @param perItem whether each item of a work group has its own, which survives barriers
 */
public record Reg(int id, DType type, boolean perItem) {
  @Override
  public String toString() {
    return "r" + id;
  }
}
