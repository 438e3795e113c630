package org.tornadolinalg;

import java.util.List;

/**
 * A function of one element of each operand. It is called once for each operation, on the host, to
 * describe the computation; Java loops and branches in it are therefore unrolled into one kernel.
 */
@FunctionalInterface
public interface ElementFunction {
  /** Returns the result's element, given the operands' in their order. */
  Expr apply(List<Expr> elements);

  /** A function of three elements. */
  @FunctionalInterface
  interface OfThree {
    /** Returns the result's element. */
    Expr apply(Expr x, Expr y, Expr z);
  }
}
