package org.tornadolinalg.spark;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.svd;
import static org.tornadolinalg.Linalg.vcat;

import java.util.List;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Range;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Svd;

/** The k leading principal components of a matrix whose columns are the variables. */
public final class Pca implements AutoCloseable {
  private final DeviceVector mean;
  private final Dense components;
  private final DeviceVector variances;
  private final DeviceVector shares;

  /** Its arrays outlive the scope. */
  Pca(Centred centred, int count, Scope scope) {
    DeviceMatrix r = centred.deviations();
    Device device = r.device();
    // With few rows, rows of zeros make the SVD complete the basis.
    Svd svd = svd(vcat(r, device.zeroMatrix(F64, r.cols() - r.rows(), r.cols())));
    Dense leading = svd.v().slice(Range.all(), Range.of(0, count));
    DeviceVector spreads = svd.singularValues().slice(Range.of(0, count));
    DeviceVector relative = spreads.div(norm(svd.singularValues()));
    mean = scope.keep(centred.mean());
    components = scope.keep(matmul(leading, Signs.ofColumns(leading)));
    variances = scope.keep(multiply(spreads, spreads));
    shares = scope.keep(multiply(relative, relative));
  }

  /** Returns a view of the columns' means. */
  public DeviceVector mean() {
    return mean.slice(Range.all());
  }

  /** Returns a view of the cols×k orthonormal directions, each with its largest entry positive. */
  public Dense components() {
    return components.slice(Range.all(), Range.all());
  }

  /** Returns a view of the variance along each component, with the divisor rows − 1. */
  public DeviceVector variances() {
    return variances.slice(Range.all());
  }

  /** Returns a view of each component's share of the total variance; NaN if that is 0. */
  public DeviceVector explainedVariance() {
    return shares.slice(Range.all());
  }

  /**
   * Returns {@code (A − mean)·components}, for the rows that were analysed or for others. It
   * remains usable after {@link #close}.
   *
   * @throws ShapeException if A has another number of columns
   */
  public TallMatrix scores(TallMatrix a) {
    if (a.cols() != mean.length()) {
      throw new ShapeException(
          "scores: the components have %d entries, but the matrix has %d columns"
              .formatted(mean.length(), a.cols()));
    }
    return a.then(new Step.Minus(Table.of(mean.asRow()))).times(components);
  }

  /** Frees its arrays on the driver's device. */
  @Override
  public void close() {
    List.<DeviceArray>of(mean, components, variances, shares).forEach(DeviceArray::close);
  }
}
