package org.tornadolinalg.internal.ops;

import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.runtime.Operand;

/** The checks that operations make on the host, worded once. */
public final class Checks {
  private Checks() {}

  public static void square(String operation, Operand a) {
    if (a.rows() != a.cols()) {
      throw new ShapeException(operation + " needs a square matrix, not " + a.shape());
    }
  }

  public static void destination(String operation, long rows, long cols, Operand destination) {
    if (destination.rows() != rows || destination.cols() != cols) {
      throw new ShapeException(
          "%s: the result is %d×%d, but the destination is %s; give one of the result's shape"
              .formatted(operation, rows, cols, destination.shape()));
    }
  }

  public static NonFiniteException nonFinite(String operation, Operand a) {
    return new NonFiniteException(
        "%s: the %s matrix holds NaN or an infinity; remove or replace those entries"
            .formatted(operation, a.shape()));
  }
}
