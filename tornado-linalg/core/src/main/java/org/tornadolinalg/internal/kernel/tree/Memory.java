package org.tornadolinalg.internal.kernel.tree;

import org.tornadolinalg.DType;

/** An array of real numbers that a kernel indexes. */
public sealed interface Memory {
  /** Returns the type of its numbers. */
  DType type();

  /** The buffer at position {@code index} of a launch. */
  record Global(int index, DType type) implements Memory {
    // Written out: a record's own are slow to start.
    @Override
    public int hashCode() {
      return index;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Global that && index == that.index && type == that.type;
    }

    @Override
    public String toString() {
      return "global" + index;
    }
  }

  /** Memory that a work group shares. It starts with any contents. */
  record Local(int index, DType type, int size) implements Memory {
    // Written out: a record's own are slow to start.
    @Override
    public int hashCode() {
      return index;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Local that
          && index == that.index
          && type == that.type
          && size == that.size;
    }

    @Override
    public String toString() {
      return "local" + index;
    }
  }
}
