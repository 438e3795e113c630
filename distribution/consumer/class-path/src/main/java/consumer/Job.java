package consumer;

import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.copy;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.pinv;

import java.util.function.ToDoubleBiFunction;
import org.ejml.data.DMatrixRMaj;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.ejml.Expected;
import org.tornadolinalg.ejml.Reference;

/** A Diagonal copy, kron and pinv, checked in plain Java and then against EJML. */
public final class Job {
  private Job() {}

  public static void main(String[] args) {
    // A second device must not bring a second hint.
    Device.open().close();
    System.out.println(
        "EJML is from " + DMatrixRMaj.class.getProtectionDomain().getCodeSource().getLocation());
    try (Device device = Device.open()) {
      Diagonal source = device.randomVector(F32, 257, 1).asDiagonal();
      Diagonal target = device.zeroVector(F64, 257).asDiagonal();
      Dense a = device.randomMatrix(F64, 30, 20, 2);
      Dense b = device.randomMatrix(F32, 2, 7, 3);
      copy(source, target);
      DeviceMatrix product = kron(a, b.transpose());
      Dense inverse = pinv(a);

      double[][] x = a.toDoubleArray();
      double[][] y = b.toDoubleArray();
      double[][] z = inverse.toDoubleArray();
      double[][] original = source.toDoubleArray();
      check("copy", (i, j) -> original[i][j], target.toDoubleArray());
      check("kron", (i, j) -> x[i / 7][j / 2] * y[j % 2][i % 7], product.toDoubleArray());
      check("pinv", (i, j) -> i == j ? 1 : 0, multiply(z, x));
      System.out.println("The job holds on " + device.name());

      check("copy", Reference.convert(source, F64), target);
      check("kron", Reference.kron(a, b.transpose()), product);
      check("pinv", Reference.pinv(a), inverse);
      System.out.println("The job agrees with EJML on " + device.name());
    }
  }

  private static double[][] multiply(double[][] a, double[][] b) {
    double[][] c = new double[a.length][b[0].length];
    for (int i = 0; i < c.length; i++) {
      for (int j = 0; j < c[i].length; j++) {
        for (int k = 0; k < b.length; k++) {
          c[i][j] += a[i][k] * b[k][j];
        }
      }
    }
    return c;
  }

  private static void check(
      String name, ToDoubleBiFunction<Integer, Integer> expected, double[][] actual) {
    for (int i = 0; i < actual.length; i++) {
      for (int j = 0; j < actual[i].length; j++) {
        if (!(Math.abs(actual[i][j] - expected.applyAsDouble(i, j)) < 1e-12)) {
          throw new AssertionError(name + " has " + actual[i][j] + " at " + i + ", " + j);
        }
      }
    }
  }

  private static void check(String name, Expected expected, DeviceArray actual) {
    double error = expected.relativeError(actual);
    if (!(error <= expected.tolerance())) {
      throw new AssertionError(name + " is off by " + error + ", over " + expected.tolerance());
    }
  }
}
