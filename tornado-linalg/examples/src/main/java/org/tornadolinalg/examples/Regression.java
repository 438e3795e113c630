package org.tornadolinalg.examples;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.axpy;
import static org.tornadolinalg.Linalg.hcat;
import static org.tornadolinalg.Linalg.inv;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.minus;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.qr;
import static org.tornadolinalg.Linalg.scale;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Qr;
import org.tornadolinalg.Scope;
import org.tornadolinalg.io.ArrayFiles;

/**
 * Ordinary least squares with standard errors. Argument: a table whose first column is regressed on
 * an intercept and the other columns; without one, made-up data with slopes 2, −3 and 0.
 */
public final class Regression {
  /** An estimate and its standard error. */
  public record Coefficient(double estimate, double standardError) {}

  /** The coefficients, the intercept first, and {@code ‖y − X·β‖}. */
  public record Fit(List<Coefficient> coefficients, double residualNorm) {}

  private Regression() {}

  public static void main(String[] args) {
    try (Device device = Device.open()) {
      Fit fit =
          fit(args.length > 0 ? device.matrix(ArrayFiles.read(Path.of(args[0]))) : madeUp(device));
      for (Coefficient c : fit.coefficients()) {
        System.out.printf(Locale.ROOT, "%16.10f ± %.10f%n", c.estimate(), c.standardError());
      }
      System.out.printf(Locale.ROOT, "residual norm %.10f%n", fit.residualNorm());
    }
  }

  /** Fits by QR, which unlike the normal equations does not square the condition number. */
  public static Fit fit(DeviceMatrix table) {
    int n = table.rows();
    int p = table.cols();
    if (n <= p) {
      throw new IllegalArgumentException(p + " coefficients need more than " + n + " rows");
    }
    try (Scope _ = table.device().scope()) {
      DeviceVector y = table.column(0);
      Dense x = hcat(table.device().fullMatrix(F64, n, 1, 1), table.block(0, 1, n, p - 1));
      Qr qr = qr(x);
      DeviceVector beta = qr.solve(y);
      double residualNorm = norm(minus(y, matmul(x, beta))).doubleValue();

      // The covariance is σ²·R⁻¹·R⁻ᵀ, so its diagonal comes from the rows of R⁻¹.
      double sigma = residualNorm / Math.sqrt(n - p);
      double[] errors = scale(sigma, norm(inv(qr.r()), Norm.TWO, Axis.ACROSS)).toDoubleArray();
      double[] estimates = beta.toDoubleArray();
      return new Fit(
          IntStream.range(0, p).mapToObj(j -> new Coefficient(estimates[j], errors[j])).toList(),
          residualNorm);
    }
  }

  private static Dense madeUp(Device device) {
    Dense predictors = device.normalMatrix(F64, 1000, 3, 1);
    DeviceVector signal = matmul(predictors, device.vector(new double[] {2, -3, 0}));
    return hcat(axpy(0.5, device.normalVector(F64, 1000, 2), signal).asColumn(), predictors);
  }
}
