package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Operation.ofMatrix;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Linalg;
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
                      ? Linalg.solve(c.matrix(0), c.vector(1))
                      : Linalg.solve(c.matrix(0), c.matrix(1)),
              c -> Reference.solve(c.matrix(0), c.array(1))),
          ofMatrix("inv", "inverse", Linalg::inv, Reference::inv),
          ofMatrix("det", "determinant", Linalg::det, Reference::det),
          ofMatrix(
              "logDet.logAbs",
              "logarithm of the determinant's modulus",
              a -> Linalg.logDet(a).logAbs(),
              Reference::logDet),
          ofMatrix(
              "logDet.sign",
              "the determinant over its modulus",
              a -> Linalg.logDet(a).sign(),
              Reference::logDetSign),
          ofMatrix(
              "cholesky",
              "lower factor of a Hermitian A",
              a -> Linalg.cholesky(a).lower(),
              Reference::cholesky),
          ofMatrix("lu.upper", "U of P·A = L·U", a -> Linalg.lu(a).upper(), Reference::luUpper),
          ofMatrix("lu.lower", "L of P·A = L·U", a -> Linalg.lu(a).lower(), Reference::luLower),
          ofMatrix(
              "lu.permutation",
              "the row of A that each row of L·U is",
              a -> Linalg.lu(a).permutation(),
              Reference::luPermutation),
          ofMatrix("qr.r", "R of the thin A = Q·R", a -> Linalg.qr(a).r(), Reference::qrR),
          ofMatrix("qr.q", "Q of the thin A = Q·R", a -> Linalg.qr(a).q(), Reference::qrQ),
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
              c -> Linalg.matrixPower(c.matrix(0), c.power()),
              c -> Reference.matrixPower(c.matrix(0), c.power())),
          ofMatrix("expm", "matrix exponential", Linalg::expm, Reference::expm));

  private Solves() {}

  private static LeastSquares<?> lstsq(Call c) {
    return Linalg.lstsq(c.matrix(0), c.array(1), c.tolerance());
  }
}
