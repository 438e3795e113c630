package org.tornadolinalg.cli.catalogue;

import java.util.List;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.ejml.Reference;

/** Copies and products. */
final class Products {
  static final List<Operation> ALL =
      List.of(
          new Operation(
              "copy A",
              "A itself; with -o, in another file format",
              c -> Linalg.convert(c.array(0), c.array(0).dtype()),
              c -> Reference.copy(c.array(0))),
          new Operation(
              "convert A --to",
              "A in another element type",
              c -> Linalg.convert(c.array(0), c.dtype()),
              c -> Reference.convert(c.array(0), c.dtype())),
          new Operation(
              "kron A B...",
              "Kronecker product",
              c -> Linalg.kron(c.operands()),
              c -> Reference.kron(c.arrays())),
          new Operation(
              "matmul A B",
              "matrix product",
              Products::matmul,
              c -> Reference.matmul(c.array(0), c.array(1))));

  private Products() {}

  private static DeviceArray matmul(Call c) {
    if (c.isVector(0) && c.isVector(1)) {
      throw new ShapeException("matmul: both operands are vectors; use dot or outer");
    }
    if (c.isVector(0)) {
      return Linalg.matmul(c.vector(0), c.matrix(1));
    }
    return c.isVector(1)
        ? Linalg.matmul(c.matrix(0), c.vector(1))
        : Linalg.matmul(c.matrix(0), c.matrix(1));
  }
}
