package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Operation.ofMatrix;

import java.util.List;
import org.tornadolinalg.LinalgSolve;
import org.tornadolinalg.ejml.Reference;

/** Linear systems, their factorisations, and functions of a matrix. */
final class Solves {
  static final List<Operation> ALL =
      List.of(
          new Operation(
              "solve A B",
              "solution of A·X = B",
              c ->
                  c.isVector(1)
                      ? LinalgSolve.solve(c.matrix(0), c.vector(1))
                      : LinalgSolve.solve(c.matrix(0), c.matrix(1)),
              c -> Reference.solve(c.matrix(0), c.array(1))),
          ofMatrix("inv", "inverse", LinalgSolve::inv, Reference::inv),
          ofMatrix("det", "determinant", LinalgSolve::det, Reference::det),
          ofMatrix(
              "logDet.logAbs",
              "logarithm of the determinant's modulus",
              a -> LinalgSolve.logDet(a).logAbs(),
              Reference::logDet),
          ofMatrix(
              "logDet.sign",
              "the determinant over its modulus",
              a -> LinalgSolve.logDet(a).sign(),
              Reference::detSign),
          ofMatrix(
              "cholesky",
              "lower factor, from the upper half of A",
              a -> LinalgSolve.cholesky(a).lower(),
              Reference::cholesky),
          ofMatrix(
              "lu.upper", "U of P·A = L·U", a -> LinalgSolve.lu(a).upper(), Reference::luUpper),
          ofMatrix(
              "lu.lower", "L of P·A = L·U", a -> LinalgSolve.lu(a).lower(), Reference::luLower),
          ofMatrix(
              "lu.permutation",
              "the row of A that each row of L·U is",
              a -> LinalgSolve.lu(a).permutation(),
              Reference::luPermutation));

  private Solves() {}
}
