package org.tornadolinalg.internal.calls;

import java.util.List;
import java.util.function.Function;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.ScalarAccessException;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Strided;

/** Single elements, behind a guard: a loop over them costs a GPU a round trip for each. */
public final class ScalarAccess {
  private ScalarAccess() {}

  public static <T> T read(DeviceArray array, int i, int j, Function<HostArray, T> conversion) {
    check("get", array, i, j);
    return Calls.run(
        "get",
        List.of(array),
        _ ->
            conversion.apply(
                Scalars.read(Copies.dense(Calls.operand(array).block(i, j, 1, 1), array.dtype()))));
  }

  public static void write(DeviceArray array, int i, int j, long value) {
    Strided cell = cell(array, i, j);
    Calls.perform("set", List.of(array), () -> Fills.fill(cell, value));
  }

  public static void write(DeviceArray array, int i, int j, Complex value) {
    Strided cell = cell(array, i, j);
    if (Calls.operand(array).structure().isHermitian() && i == j && value.imag() != 0) {
      throw new InexactConversionException(
          "set: the diagonal of " + array + " is real, and " + value + " is not");
    }
    Calls.perform("set", List.of(array), () -> Fills.fill(cell, value.real(), value.imag()));
  }

  private static Strided cell(DeviceArray array, int i, int j) {
    check("set", array, i, j);
    Strided target = Calls.stored("set", array);
    Structure structure = target.structure();
    boolean inHalf = structure.storesUpper() ? i < j : i > j;
    boolean stored =
        target.isGeneral()
            || (i == j ? !structure.hasUnitDiagonal() : inHalf && structure != Structure.DIAGONAL);
    if (!stored) {
      throw new InvalidArgumentException(
          "set: %s does not store entry (%d, %d)".formatted(array, i, j));
    }
    return target.part(i, j, 1, 1);
  }

  private static void check(String operation, DeviceArray array, int i, int j) {
    if (!Handles.get().allowsScalarAccess(array.device())) {
      throw new ScalarAccessException(
          "%s on %s would move one element to or from the device; download the whole array, or wrap the call in device.allowingScalarAccess"
              .formatted(operation, array));
    }
    if (i < 0 || j < 0 || i >= Calls.operand(array).rows() || j >= Calls.operand(array).cols()) {
      String index = array instanceof DeviceVector ? "" + i : "(" + i + ", " + j + ")";
      throw new IndexException("%s: index %s is outside %s".formatted(operation, index, array));
    }
  }
}
