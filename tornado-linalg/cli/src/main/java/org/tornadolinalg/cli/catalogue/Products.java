package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.OperationFamily.COPIES;
import static org.tornadolinalg.OperationFamily.KRON;
import static org.tornadolinalg.OperationFamily.MATMUL;
import static org.tornadolinalg.cli.catalogue.Input.MATRIX;
import static org.tornadolinalg.cli.catalogue.Input.RIGHT_FACTOR;
import static org.tornadolinalg.cli.catalogue.Samples.on;
import static org.tornadolinalg.cli.catalogue.Trait.GROWS;
import static org.tornadolinalg.cli.catalogue.Trait.OVERFLOWS;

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
                  c -> Reference.copy(c.array(0)))
              .warmedBy(COPIES),
          new Operation(
                  "convert A --to",
                  "A in another element type",
                  c -> Linalg.convert(c.array(0), c.get(Option.TO)),
                  c -> Reference.convert(c.array(0), c.get(Option.TO)))
              .tried(
                  on().withOptions(
                          t -> List.of("--to c128", t.isComplex() ? "--to c64" : "--to f32"))),
          new Operation(
                  "kron A B...",
                  "Kronecker product",
                  c -> Linalg.kron(c.operands()),
                  c -> Reference.kron(c.arrays()))
              .tried(on().that(GROWS))
              .warmedBy(KRON),
          new Operation(
                  "matmul A B",
                  "matrix product",
                  Products::matmul,
                  c -> Reference.matmul(c.array(0), c.array(1)))
              .tried(on(MATRIX, RIGHT_FACTOR).that(OVERFLOWS))
              .warmedBy(MATMUL));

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
