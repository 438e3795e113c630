package org.tornadolinalg.cli.catalogue;

import static org.tornadolinalg.cli.catalogue.Input.DEFINITE;
import static org.tornadolinalg.cli.catalogue.Input.HERMITIAN;
import static org.tornadolinalg.cli.catalogue.Samples.on;
import static org.tornadolinalg.cli.catalogue.Trait.IS_NOT_UNIQUE;
import static org.tornadolinalg.cli.catalogue.Trait.NEEDS_FULL_RANK;

import java.util.List;
import org.tornadolinalg.DType;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Eigenpairs;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.ejml.Reference;

/** Iterative methods. */
final class Iterations {
  private static final String ENDS = " A [--smallest] [--largest] [--rtol]";
  private static final Samples BOTH_ENDS =
      on(HERMITIAN.unchecked()).withOptions("--smallest 1", "--largest 1");

  /** Is not symmetric, and well conditioned. */
  private static final Input LOPSIDED =
      Input.matrix(d -> ((DeviceMatrix) DEFINITE.draw().apply(d)).upper());

  private static final Input THIN = Input.matrix(d -> d.dense(d.rows(), Math.ceilDiv(d.rows(), 4)));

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
                  "conjugateGradient A b [--rtol] [--preconditioner]",
                  "solution of A·x = b, for a positive definite A",
                  c ->
                      Linalg.conjugateGradient(
                              LinearOperator.of(c.matrix(0)), c.vector(1), options(c))
                          .solution(),
                  c -> Reference.conjugateGradient(c.matrix(0), c.vector(1), c.residual()))
              .tried(on(DEFINITE.unchecked()).withOptions("", "--rtol 1e-4").that(NEEDS_FULL_RANK)),
          new Operation(
                  "gmres A b [--rtol] [--preconditioner]",
                  "solution of A·x = b, by iteration",
                  c ->
                      Linalg.gmres(LinearOperator.of(c.matrix(0)), c.vector(1), options(c))
                          .solution(),
                  c -> Reference.gmres(c.matrix(0), c.vector(1), c.residual()))
              .tried(on(LOPSIDED).withOptions(Iterations::tight).that(NEEDS_FULL_RANK)),
          new Operation(
                  "lsqr A b [--rtol]",
                  "least-squares solution, by iteration",
                  c -> Linalg.lsqr(c.matrix(0), c.vector(1), options(c)).solution(),
                  c -> Reference.lsqr(c.matrix(0), c.vector(1), c.residual()))
              .tried(on(THIN).withOptions(Iterations::tight).that(NEEDS_FULL_RANK)),
          new Operation(
                  "expmMultiply A v --time",
                  "exp(time·A)·v, without the exponential",
                  c ->
                      Linalg.expmMultiply(
                          LinearOperator.of(c.matrix(0)), c.get(Option.TIME), c.vector(1)),
                  c -> Reference.expmMultiply(c.matrix(0), c.get(Option.TIME), c.vector(1)))
              .tried(on(Input.SQUARE).that(Trait.OVERFLOWS)),
          new Operation(
                  "svd.largestValues A --largest",
                  "a few of the largest singular values",
                  c -> Linalg.svd(c.matrix(0), c.count()).singularValues(),
                  c -> Reference.svdvals(c.matrix(0), c.count()))
              .tried(on().withOptions("--largest 1")),
          new Operation(
                  "svd.largestU A --largest",
                  "their left singular vectors",
                  c -> Linalg.svd(c.matrix(0), c.count()).u(),
                  c -> Reference.svdU(c.matrix(0), c.count()))
              .tried(on().withOptions("--largest 1").that(IS_NOT_UNIQUE)),
          new Operation(
                  "svd.largestV A --largest",
                  "their right singular vectors",
                  c -> Linalg.svd(c.matrix(0), c.count()).v(),
                  c -> Reference.svdV(c.matrix(0), c.count()))
              .tried(on().withOptions("--largest 1").that(IS_NOT_UNIQUE)));

  private Iterations() {}

  private static Eigenpairs lanczos(Call c) {
    return Linalg.lanczos(LinearOperator.of(c.matrix(0)), c.count(), c.end(), options(c));
  }

  private static IterationOptions options(Call c) {
    IterationOptions options = IterationOptions.DEFAULT.withTolerance(c.residual());
    return c.find(Option.PRECONDITIONER)
        .map(kind -> options.withPreconditioner(kind.apply(c.matrix(0))))
        .orElse(options);
  }

  private static List<String> tight(DType dtype) {
    return List.of(dtype.realType() == DType.F32 ? "--rtol 1e-5" : "--rtol 1e-12");
  }
}
