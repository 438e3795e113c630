package org.tornadolinalg.cli.catalogue;

import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tornadolinalg.BatchLeastSquares;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.MatrixBatch;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.ejml.Expected;

/** How operations run when an operand is a batch. Their reference is that of each matrix. */
final class Batches {
  /** These take any array, so their own entries serve. */
  private static final Set<String> AS_LISTED =
      Set.of("copy", "convert", "plus", "minus", "multiply", "divide", "negate", "scale", "axpy");

  private Batches() {}

  static boolean occurIn(Call c) {
    return c.operands().stream().anyMatch(MatrixBatch.class::isInstance);
  }

  static DeviceArray run(String name, Call c, Function<Call, DeviceArray> listed) {
    return switch (name) {
      case "matmul" ->
          c.isVector(1)
              ? Linalg.matmul(first(c), c.vector(1))
              : Linalg.matmul(batch(c, 0), batch(c, 1));
      case "kron" ->
          IntStream.range(0, c.operands().size())
              .mapToObj(n -> batch(c, n))
              .reduce(Linalg::kron)
              .orElseThrow();
      case "solve" ->
          c.isVector(1) ? Linalg.solve(first(c), c.vector(1)) : Linalg.solve(first(c), batch(c, 1));
      case "inv" -> Linalg.inv(first(c));
      case "det" -> Linalg.det(first(c));
      case "cholesky" -> Linalg.cholesky(first(c));
      case "qr.q" -> Linalg.qr(first(c)).q();
      case "qr.r" -> Linalg.qr(first(c)).r();
      case "lstsq.solution" -> c.isVector(1) ? lstsq(c).solution().column(0) : lstsq(c).solution();
      case "lstsq.rank" -> lstsq(c).ranks();
      case "lstsq.residualNorm" -> lstsq(c).residualNorms();
      case "pinv" -> Linalg.pinv(first(c), c.tolerance());
      case "svdvals" -> Linalg.svdvals(first(c));
      case "svd.singularValues" -> Linalg.svd(first(c)).singularValues();
      case "svd.u" -> Linalg.svd(first(c)).u();
      case "svd.v" -> Linalg.svd(first(c)).v();
      case "eigvalsh" -> Linalg.eigvalsh(first(c));
      case "eigh.eigenvalues" -> Linalg.eigh(first(c)).eigenvalues();
      case "eigh.eigenvectors" -> Linalg.eigh(first(c)).eigenvectors();
      case "expm" -> Linalg.expm(first(c));
      case "trace" -> Linalg.trace(first(c));
      case "norm" -> {
        if (c.axis().isPresent()) {
          throw new InvalidArgumentException("norm of a batch takes no --axis");
        }
        yield Linalg.norm(first(c), c.norm());
      }
      default -> {
        if (!AS_LISTED.contains(name)) {
          throw new InvalidArgumentException(name + " does not take a batch; give it one matrix");
        }
        yield listed.apply(c);
      }
    };
  }

  static Expected reference(Call c, Function<Call, Expected> ofOne) {
    int count =
        c.operands().stream()
            .mapToInt(x -> x instanceof MatrixBatch batch ? batch.count() : 0)
            .max()
            .orElse(0);
    return Expected.ofEach(
        count, n -> ofOne.apply(c.with(c.operands().stream().map(x -> member(x, n)).toList())));
  }

  private static DeviceArray member(DeviceArray array, int index) {
    return array instanceof MatrixBatch batch
        ? batch.matrix(batch.count() == 1 ? 0 : index)
        : array;
  }

  private static BatchLeastSquares lstsq(Call c) {
    return Linalg.lstsq(first(c), c.array(1), c.tolerance());
  }

  private static MatrixBatch first(Call c) {
    return batch(c, 0);
  }

  private static MatrixBatch batch(Call c, int index) {
    if (c.isVector(index)) {
      throw new ShapeException(
          "beside a batch, operand %d must be a matrix or a batch, not %s"
              .formatted(index + 1, c.array(index)));
    }
    return c.array(index) instanceof MatrixBatch batch ? batch : c.matrix(index).asBatch();
  }
}
