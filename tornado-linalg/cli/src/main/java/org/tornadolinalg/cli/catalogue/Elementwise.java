package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.OperationFamily.ARITHMETIC;
import static org.tornadolinalg.cli.catalogue.Samples.on;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;

/** Arithmetic entry by entry, with NumPy's broadcasting, and concatenation. */
final class Elementwise {
  /** Truth values have no difference. */
  private static final Samples SIGNED = on().refusing(dtype -> dtype == DType.BOOL);

  static final List<Operation> ALL =
      List.of(
          binary("plus", "A + B", Linalg::plus, Reference::plus).warmedBy(ARITHMETIC),
          binary("minus", "A - B", Linalg::minus, Reference::minus)
              .tried(SIGNED)
              .warmedBy(ARITHMETIC),
          binary("multiply", "product, entry by entry", Linalg::multiply, Reference::multiply)
              .warmedBy(ARITHMETIC),
          binary("divide", "quotient, entry by entry", Linalg::divide, Reference::divide)
              .warmedBy(ARITHMETIC),
          new Operation(
                  "negate A",
                  "-A",
                  c -> Linalg.negate(c.array(0)),
                  c -> Reference.negate(c.array(0)))
              .tried(SIGNED),
          new Operation(
                  "scale A --alpha",
                  "alpha·A",
                  c -> Linalg.scale(c.get(Option.ALPHA), c.array(0)),
                  c -> Reference.scale(c.get(Option.ALPHA), c.array(0)))
              .warmedBy(ARITHMETIC),
          new Operation(
                  "axpy A B --alpha",
                  "alpha·A + B",
                  c -> Linalg.axpy(c.get(Option.ALPHA), c.array(0), c.array(1)),
                  c -> Reference.axpy(c.get(Option.ALPHA), c.array(0), c.array(1)))
              .warmedBy(ARITHMETIC),
          new Operation(
              "outer x y",
              "matrix of x[i]·y[j]",
              c -> Linalg.outer(c.vector(0), c.vector(1)),
              c -> Reference.outer(c.vector(0), c.vector(1))),
          new Operation(
              "hcat A B...",
              "operands side by side",
              c -> Linalg.hcat(c.operands()),
              c -> Reference.hcat(c.arrays())),
          new Operation(
              "vcat A B...",
              "operands one below the other",
              c -> Linalg.vcat(c.operands()),
              c -> Reference.vcat(c.arrays())));

  private Elementwise() {}

  private static Operation binary(
      String name,
      String summary,
      BinaryOperator<DeviceArray> run,
      BiFunction<DeviceArray, DeviceArray, Expected> reference) {
    return new Operation(
        name + " A B",
        summary,
        c -> run.apply(c.array(0), c.array(1)),
        c -> reference.apply(c.array(0), c.array(1)));
  }
}
