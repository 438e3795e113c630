package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Operation.ofMatrix;
import static org.tornadolinalg.cli.catalogue.Operation.withCutOff;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.ejml.Reference;

/** What comes of singular values and eigenvalues. */
final class Spectral {
  static final List<Operation> ALL =
      List.of(
          withCutOff("pinv", "pseudo-inverse", Linalg::pinv, Reference::pinv),
          withCutOff(
              "rank",
              "count of singular values above the cut-off",
              (a, cut) -> a.device().scalar(DType.I32, Linalg.rank(a, cut)),
              Reference::rank),
          withCutOff(
              "nullspace",
              "orthonormal basis of the null space",
              Linalg::nullspace,
              Reference::nullspace),
          ofMatrix("cond", "condition number", Linalg::cond, Reference::cond),
          ofMatrix("svdvals", "singular values, descending", Linalg::svdvals, Reference::svdvals),
          ofMatrix(
              "svd.singularValues",
              "the same, from the whole SVD",
              a -> Linalg.svd(a).singularValues(),
              Reference::svdvals),
          ofMatrix("svd.u", "left singular vectors", a -> Linalg.svd(a).u(), Reference::svdU),
          ofMatrix("svd.v", "right singular vectors", a -> Linalg.svd(a).v(), Reference::svdV),
          ofMatrix(
              "eigvalsh",
              "Hermitian eigenvalues, ascending",
              Linalg::eigvalsh,
              Reference::eigvalsh),
          ofMatrix(
              "eigh.eigenvalues",
              "the same, from the whole decomposition",
              a -> Linalg.eigh(a).eigenvalues(),
              Reference::eigvalsh),
          ofMatrix(
              "eigh.eigenvectors",
              "Hermitian eigenvectors, as columns",
              a -> Linalg.eigh(a).eigenvectors(),
              Reference::eighVectors));

  private Spectral() {}
}
