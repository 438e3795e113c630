package consumer;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.pinv;

import java.nio.file.Path;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.io.ArrayFiles;

/** A Diagonal copy, kron and pinv through a file, with core and io as named modules. */
public final class FileJob {
  private FileJob() {}

  public static void main(String[] args) {
    try (Device device = Device.open()) {
      Diagonal scales = device.zeroVector(F64, 2).asDiagonal();
      copy(device.vector(new float[] {2, 4}).asDiagonal(), scales);
      Dense a = device.matrix(new double[][] {{1, 2}, {3, 4}});
      Path file = Path.of("kron.csv");
      ArrayFiles.write(file, kron(scales, a).toHost());

      // The inverse of a Kronecker product is the product of the inverses.
      double[][] expected = {
        {-1, 0.5, 0, 0}, {0.75, -0.25, 0, 0}, {0, 0, -0.5, 0.25}, {0, 0, 0.375, -0.125}
      };
      double[][] actual = pinv(device.matrix(ArrayFiles.read(file))).toDoubleArray();
      for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
          if (!(Math.abs(actual[i][j] - expected[i][j]) < 1e-13)) {
            throw new AssertionError("pinv has " + actual[i][j] + " at " + i + ", " + j);
          }
        }
      }
      System.out.println("The job holds on " + device.name());
    }
  }
}
