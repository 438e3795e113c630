import static org.tornadolinalg.Linalg.conjugateGradient;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.solve;

import java.util.List;
import java.util.stream.IntStream;
import org.tornadolinalg.Axis;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.IterationOptions;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Preconditioner;
import org.tornadolinalg.Sparse;

/** The {@link Cases} of sparse matrices. */
final class SparseCases {
  private SparseCases() {}

  /** The rows are long enough to be cut into two pieces, and the columns are short. */
  static List<DeviceArray> products(Inputs in) {
    Sparse a = in.matrix(2, 1025).toSparse();
    Sparse line = tridiagonal(in, 5, 2);
    return List.of(
        a.times(in.vector(1025)),
        a.transpose().times(in.matrix(2, 3)),
        line.times(line.transpose()),
        norm(line, Norm.TWO, Axis.ACROSS),
        mean(line, Axis.ACROSS));
  }

  static List<DeviceArray> systems(Inputs in) {
    Sparse line = tridiagonal(in, 17, 2.5f);
    IterationOptions options =
        IterationOptions.DEFAULT
            .withTolerance(1e-5)
            .withPreconditioner(Preconditioner.multigrid(line));
    return List.of(
        conjugateGradient(LinearOperator.of(line), in.vector(17), options).solution(),
        solve(tridiagonal(in, 1025, 1000), in.vector(1025)));
  }

  private static Sparse tridiagonal(Inputs in, int n, float diagonal) {
    int[] i = IntStream.range(1, 3 * n - 1).map(k -> k / 3).toArray();
    int[] j = IntStream.range(1, 3 * n - 1).map(k -> k / 3 + k % 3 - 1).toArray();
    float[] values = new float[i.length];
    for (int k = 0; k < values.length; k++) {
      values[k] = i[k] == j[k] ? diagonal : -1;
    }
    return in.device().sparse(n, n, i, j, values);
  }
}
