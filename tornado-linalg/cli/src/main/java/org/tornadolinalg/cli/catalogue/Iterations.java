package org.tornadolinalg.cli.catalogue;

import java.util.List;
import org.tornadolinalg.Eigenpairs;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.ejml.Reference;

/** Iterative methods on a Hermitian matrix. */
final class Iterations {
  private static final String ENDS = " A [--smallest] [--largest] [--rtol]";

  static final List<Operation> ALL =
      List.of(
          new Operation(
              "lanczos.eigenvalues" + ENDS,
              "a few extreme eigenvalues of a Hermitian A",
              c -> lanczos(c).eigenvalues(),
              c -> Reference.lanczos(c.matrix(0), c.count(), c.end(), c.residual())),
          new Operation(
              "lanczos.eigenvectors" + ENDS,
              "their eigenvectors",
              c -> lanczos(c).eigenvectors(),
              c -> Reference.lanczosVectors(c.matrix(0), c.count(), c.end(), c.residual())),
          new Operation(
              "conjugateGradient A b [--rtol]",
              "solution of A·x = b, for a positive definite A",
              c ->
                  Linalg.conjugateGradient(LinearOperator.of(c.matrix(0)), c.vector(1), options(c))
                      .solution(),
              c -> Reference.conjugateGradient(c.matrix(0), c.vector(1), c.residual())));

  private Iterations() {}

  private static Eigenpairs lanczos(Call c) {
    return Linalg.lanczos(LinearOperator.of(c.matrix(0)), c.count(), c.end(), options(c));
  }

  private static IterationOptions options(Call c) {
    return IterationOptions.DEFAULT.withTolerance(c.residual());
  }
}
