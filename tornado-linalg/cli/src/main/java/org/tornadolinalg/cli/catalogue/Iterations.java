package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Input.DEFINITE;
import static org.tornadolinalg.cli.catalogue.Input.HERMITIAN;
import static org.tornadolinalg.cli.catalogue.Samples.on;
import static org.tornadolinalg.cli.catalogue.Trait.IS_NOT_UNIQUE;
import static org.tornadolinalg.cli.catalogue.Trait.NEEDS_FULL_RANK;

import java.util.List;
import org.tornadolinalg.Eigenpairs;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.ejml.Reference;

/** Iterative methods on a Hermitian matrix. */
final class Iterations {
  private static final String ENDS = " A [--smallest] [--largest] [--rtol]";
  private static final Samples BOTH_ENDS =
      on(HERMITIAN.unchecked()).withOptions("--smallest 1", "--largest 1");

  static final List<Operation> ALL =
      List.of(
          new Operation(
                  "lanczos.eigenvalues" + ENDS,
                  "a few extreme eigenvalues of a Hermitian A",
                  c -> lanczos(c).eigenvalues(),
                  c -> Reference.lanczos(c.matrix(0), c.count(), c.end(), c.residual()))
              .tried(BOTH_ENDS),
          new Operation(
                  "lanczos.eigenvectors" + ENDS,
                  "their eigenvectors",
                  c -> lanczos(c).eigenvectors(),
                  c -> Reference.lanczosVectors(c.matrix(0), c.count(), c.end(), c.residual()))
              .tried(BOTH_ENDS.that(IS_NOT_UNIQUE)),
          new Operation(
                  "conjugateGradient A b [--rtol]",
                  "solution of A·x = b, for a positive definite A",
                  c ->
                      Linalg.conjugateGradient(
                              LinearOperator.of(c.matrix(0)), c.vector(1), options(c))
                          .solution(),
                  c -> Reference.conjugateGradient(c.matrix(0), c.vector(1), c.residual()))
              .tried(
                  on(DEFINITE.unchecked()).withOptions("", "--rtol 1e-4").that(NEEDS_FULL_RANK)));

  private Iterations() {}

  private static Eigenpairs lanczos(Call c) {
    return Linalg.lanczos(LinearOperator.of(c.matrix(0)), c.count(), c.end(), options(c));
  }

  private static IterationOptions options(Call c) {
    return IterationOptions.DEFAULT.withTolerance(c.residual());
  }
}
