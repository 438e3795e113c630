package org.tornadolinalg.tests.solve;

import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.C64;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.tests.support.OnDevice;

/** The element types to factor in. */
final class Types extends OnDevice {
  private Types() {}

  /** Returns all four; on tornado, two that cover both precisions, real and complex. */
  static List<DType> sample() {
    return ON_TORNADO ? List.of(F64, C64) : List.of(F64, C64, F32, C128);
  }
}
