package org.tornadolinalg.examples;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.cholesky;
import static org.tornadolinalg.Linalg.dot;
import static org.tornadolinalg.Linalg.eigh;
import static org.tornadolinalg.Linalg.fillInto;
import static org.tornadolinalg.Linalg.kron;
import static org.tornadolinalg.Linalg.map;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.mean;
import static org.tornadolinalg.Linalg.sum;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.tornadolinalg.Cholesky;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Eigh;
import org.tornadolinalg.Expr;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.Scope;
import org.tornadolinalg.io.ArrayFiles;

/**
 * The log-likelihood of a grid of years by months, less its mean, under a Gaussian process with
 * covariance {@code 4·exp(−Δyear²/2) · exp(−Δmonth²/8) + 0.25·I}. Argument: a table with a row for
 * each year, the year in its first column; without one, random data.
 */
public final class GaussianProcess {
  private static final double NOISE = 0.25;

  private GaussianProcess() {}

  public static void main(String[] args) {
    try (Device device = Device.open()) {
      Dense table =
          args.length > 0
              ? device.matrix(ArrayFiles.read(Path.of(args[0])))
              : device.normalMatrix(F64, 30, 13, 1);
      DeviceMatrix grid = table.block(0, 1, table.rows(), table.cols() - 1);
      System.out.printf(Locale.ROOT, "log-likelihood by factors:  %.9f%n", byFactors(grid));
      System.out.printf(Locale.ROOT, "log-likelihood by Cholesky: %.9f%n", byCholesky(grid));
    }
  }

  /** Costs years³ + months³: the covariance has the eigenvectors Q₁ ⊗ Q₂ of its two factors. */
  public static double byFactors(DeviceMatrix grid) {
    try (Scope _ = grid.device().scope()) {
      List<Dense> factors = covariances(grid);
      Eigh years = eigh(factors.get(0));
      Eigh months = eigh(factors.get(1));
      Kronecker basis = Kronecker.of(years.eigenvectors(), months.eigenvectors());
      DeviceVector rotated = matmul(basis.transpose(), centred(grid));
      DeviceVector variances =
          map(v -> v.plus(NOISE), kron(years.eigenvalues(), months.eigenvalues()));
      double misfit = sum(map((y, v) -> y.times(y).div(v), rotated, variances)).doubleValue();
      return logLikelihood(misfit, sum(map(Expr::log, variances)).doubleValue(), grid.size());
    }
  }

  /** Costs (years · months)³: the textbook way, which stores the covariance. */
  public static double byCholesky(DeviceMatrix grid) {
    try (Scope _ = grid.device().scope()) {
      DeviceVector y = centred(grid);
      Dense covariance = grid.device().fullVector(F64, y.length(), NOISE).asDiagonal().toDense();
      Cholesky factor = cholesky(addKronInto(1, covariances(grid), covariance));
      double misfit = dot(y, factor.solve(y)).doubleValue();
      return logLikelihood(misfit, factor.logDet().logAbs().doubleValue(), grid.size());
    }
  }

  private static List<Dense> covariances(DeviceMatrix grid) {
    return List.of(
        squaredExponential(grid.device(), grid.rows(), 4, 1),
        squaredExponential(grid.device(), grid.cols(), 1, 2));
  }

  private static Dense squaredExponential(Device device, int n, double variance, double length) {
    return fillInto(
        (i, j) -> i.minus(j).times(i.minus(j)).div(-2 * length * length).exp().times(variance),
        device.zeroMatrix(F64, n, n));
  }

  /** Returns the grid less its mean, row after row: the order of a Kronecker product's rows. */
  private static DeviceVector centred(DeviceMatrix grid) {
    double mean = mean(grid).doubleValue();
    return map(y -> y.minus(mean), grid).flatten();
  }

  private static double logLikelihood(double misfit, double logDet, long count) {
    return -(misfit + logDet + count * Math.log(2 * Math.PI)) / 2;
  }
}
