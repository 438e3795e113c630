package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Operation.ofMatrix;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.LinalgSolve;
import org.tornadolinalg.ejml.Reference;

/** Linear systems, their factorisations, and functions of a matrix. */
final class Solves {
  private static final String FIT = " A B [--rtol] [--atol]";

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
              Reference::luPermutation),
          ofMatrix("qr.r", "R of the thin A = Q·R", a -> LinalgSolve.qr(a).r(), Reference::qrR),
          ofMatrix("qr.q", "Q of the thin A = Q·R", a -> LinalgSolve.qr(a).q(), Reference::qrQ),
          new Operation(
              "lstsq.solution" + FIT,
              "the X of least norm that minimises the residual A·X - B",
              c -> lstsq(c).solution(),
              c -> Reference.lstsq(c.matrix(0), c.array(1), c.tolerance())),
          new Operation(
              "lstsq.rank" + FIT,
              "the rank that A was taken to have",
              c -> c.device().scalar(DType.I32, lstsq(c).rank()),
              c -> Reference.lstsqRank(c.matrix(0), c.array(1), c.tolerance())),
          new Operation(
              "lstsq.residualNorm" + FIT,
              "Frobenius norm of the residual",
              c -> lstsq(c).residualNorm(),
              c -> Reference.lstsqResidualNorm(c.matrix(0), c.array(1), c.tolerance())),
          new Operation(
              "matrixPower A --power",
              "A to a whole power",
              c -> LinalgSolve.matrixPower(c.matrix(0), c.power()),
              c -> Reference.matrixPower(c.matrix(0), c.power())),
          ofMatrix("expm", "matrix exponential", LinalgSolve::expm, Reference::expm));

  private Solves() {}

  private static LeastSquares lstsq(Call c) {
    return LinalgSolve.lstsq(c.matrix(0), c.array(1), c.tolerance());
  }
}
