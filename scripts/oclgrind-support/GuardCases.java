import static org.tornadolinalg.Linalg.det;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.expm;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.scale;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;

import java.util.List;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.Range;
import org.tornadolinalg.SingularMatrixException;

/** Calls, in F64, that reach the kernels which only awkward or special input needs. */
final class GuardCases {
  private GuardCases() {}

  static List<DeviceArray> all(Inputs in) {
    Device device = in.device();
    Dense uneven = device.matrix(new double[][] {{1e200, 1e-200}, {1e200, 2e-200}});
    Dense huge = device.matrix(new double[][] {{1e308}, {1e308}});
    Dense singular =
        device.matrix(new double[][] {{1, 2, 0x3p99}, {4, 5, 0x6p99}, {7, 8, Math.nextUp(0x9p99)}});
    Kronecker product = Kronecker.of(in.matrix(2, 3), in.matrix(3, 2));
    Dense wide = in.matrix(48, 96);
    refused(SingularMatrixException.class, () -> inv(singular));
    refused(InvalidArgumentException.class, () -> eigvalsh(in.matrix(3, 3)));
    return List.of(
        solve(uneven, uneven.column(0)).slice(Range.of(0, 1)),
        det(uneven),
        det(growing(device, 34)),
        lstsq(uneven, uneven.column(0)).solution().slice(Range.of(0, 1)),
        solve(device.matrix(new double[][] {{4, 4}, {0, 1}}).upper(), huge),
        qr(in.dominant(3)).solve(in.vector(3)),
        expm(device.matrix(new double[][] {{1, 1e200}, {1e-200, 1}})).diagonal(),
        scale(2, product).toDense(),
        sum(product),
        matmul(wide, wide.transpose()));
  }

  /** Returns the matrix whose pivots double at each step of an elimination. */
  private static Dense growing(Device device, int n) {
    double[][] rows = new double[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        rows[i][j] = i == j || j == n - 1 ? 1 : j < i ? -1 : 0;
      }
    }
    return device.matrix(rows);
  }

  private static void refused(Class<? extends LinalgException> kind, Runnable call) {
    try {
      call.run();
    } catch (LinalgException e) {
      if (kind.isInstance(e)) {
        return;
      }
      throw e;
    }
    throw new IllegalStateException("the call was not refused");
  }
}
