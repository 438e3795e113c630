package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.OperationFamily.PINV;
import static org.tornadolinalg.OperationFamily.SOLVE;
import static org.tornadolinalg.cli.catalogue.Input.DEFINITE;
import static org.tornadolinalg.cli.catalogue.Input.SQUARE;
import static org.tornadolinalg.cli.catalogue.Operation.ofMatrix;
import static org.tornadolinalg.cli.catalogue.Samples.on;
import static org.tornadolinalg.cli.catalogue.Trait.IS_NOT_UNIQUE;
import static org.tornadolinalg.cli.catalogue.Trait.NEEDS_FULL_RANK;
import static org.tornadolinalg.cli.catalogue.Trait.OVERFLOWS;

import java.util.List;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ejml.Reference;

/** Linear systems, their factorisations, and functions of a matrix. */
final class Solves {
  private static final String FIT = " A B [--rtol] [--atol]";
  private static final Samples REGULAR = on(SQUARE).that(NEEDS_FULL_RANK);
  private static final Samples LU = on(Input.matrix(Solves::withoutTies)).that(NEEDS_FULL_RANK);
  private static final Samples QR = on().that(NEEDS_FULL_RANK, IS_NOT_UNIQUE);

  static final List<Operation> ALL =
      List.of(
          new Operation(
                  "solve A B",
                  "solution of A·X = B",
                  c ->
                      c.isVector(1)
                          ? Linalg.solve(c.matrix(0), c.vector(1))
                          : Linalg.solve(c.matrix(0), c.matrix(1)),
                  c -> Reference.solve(c.matrix(0), c.array(1)))
              .tried(REGULAR)
              .warmedBy(SOLVE),
          ofMatrix("inv", "inverse", Linalg::inv, Reference::inv).tried(REGULAR).warmedBy(SOLVE),
          ofMatrix("det", "determinant", Linalg::det, Reference::det)
              .tried(on(Input.matrix(Solves::ofFiniteDeterminant)))
              .warmedBy(SOLVE),
          ofMatrix(
                  "logDet.logAbs",
                  "logarithm of the determinant's modulus",
                  a -> Linalg.logDet(a).logAbs(),
                  Reference::logDet)
              .tried(REGULAR),
          ofMatrix(
                  "logDet.sign",
                  "the determinant over its modulus",
                  a -> Linalg.logDet(a).sign(),
                  Reference::logDetSign)
              .tried(REGULAR),
          ofMatrix(
                  "cholesky",
                  "lower factor of a Hermitian A",
                  a -> Linalg.cholesky(a).lower(),
                  Reference::cholesky)
              .tried(on(DEFINITE).that(NEEDS_FULL_RANK))
              .warmedBy(SOLVE),
          ofMatrix("lu.upper", "U of P·A = L·U", a -> Linalg.lu(a).upper(), Reference::luUpper)
              .tried(LU)
              .warmedBy(SOLVE),
          ofMatrix("lu.lower", "L of P·A = L·U", a -> Linalg.lu(a).lower(), Reference::luLower)
              .tried(LU)
              .warmedBy(SOLVE),
          ofMatrix(
                  "lu.permutation",
                  "the row of A that each row of L·U is",
                  a -> Linalg.lu(a).permutation(),
                  Reference::luPermutation)
              .tried(LU)
              .warmedBy(SOLVE),
          ofMatrix("qr.r", "R of the thin A = Q·R", a -> Linalg.qr(a).r(), Reference::qrR)
              .tried(QR)
              .warmedBy(PINV),
          ofMatrix("qr.q", "Q of the thin A = Q·R", a -> Linalg.qr(a).q(), Reference::qrQ)
              .tried(QR)
              .warmedBy(PINV),
          new Operation(
                  "lstsq.solution" + FIT,
                  "the X of least norm that minimises the residual A·X - B",
                  c -> lstsq(c).solution(),
                  c -> Reference.lstsq(c.matrix(0), c.array(1), c.tolerance()))
              .warmedBy(PINV),
          new Operation(
              "lstsq.rank" + FIT,
              "the rank that A was taken to have",
              c -> c.device().scalar(DType.I32, lstsq(c).rank()),
              c -> Reference.lstsqRank(c.matrix(0), c.array(1), c.tolerance())),
          new Operation(
                  "lstsq.residualNorm" + FIT,
                  "Frobenius norm of the residual",
                  c -> lstsq(c).residualNorm(),
                  c -> Reference.lstsqResidualNorm(c.matrix(0), c.array(1), c.tolerance()))
              .warmedBy(PINV),
          new Operation(
                  "matrixPower A --power",
                  "A to a whole power",
                  c -> Linalg.matrixPower(c.matrix(0), c.get(Option.POWER)),
                  c -> Reference.matrixPower(c.matrix(0), c.get(Option.POWER)))
              .tried(on(SQUARE).that(NEEDS_FULL_RANK, OVERFLOWS)),
          ofMatrix("expm", "matrix exponential", Linalg::expm, Reference::expm)
              .tried(on(SQUARE).that(OVERFLOWS)));

  private Solves() {}

  /** Elimination of random truth values meets equal pivots, between which rounding decides. */
  private static DeviceMatrix withoutTies(Draw d) {
    Draw.Entries random = d.randomOfWidth(d.cols());
    Draw.Entries upper = (i, j) -> i < j ? random.at(i, j) : Complex.of(i == j ? 1 : 0, 0);
    return d.adjoint(
        d.cols(), d.dtype() == DType.BOOL ? (i, j) -> upper.at(d.rows() - 1 - i, j) : random);
  }

  private static DeviceMatrix ofFiniteDeterminant(Draw d) {
    Draw.Entries random = d.randomOfWidth(d.rows());
    Complex factor = Complex.of(d.dtype().isFloating() && d.rows() > 32 ? 0.25 : 1, 0);
    return d.adjoint(d.rows(), (i, j) -> random.at(i, j).times(factor));
  }

  private static LeastSquares<?> lstsq(Call c) {
    return Linalg.lstsq(c.matrix(0), c.array(1), c.tolerance());
  }
}
