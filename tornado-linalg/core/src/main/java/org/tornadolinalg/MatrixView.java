package org.tornadolinalg;

import org.tornadolinalg.internal.calls.Origin;
import org.tornadolinalg.internal.runtime.Operand;

/**
 * The conjugate of a dense matrix, or a slice of a structured one: what has no class of its own.
 */
final class MatrixView extends DeviceMatrix {
  MatrixView(Origin origin, Operand operand) {
    super(origin, operand);
  }
}
