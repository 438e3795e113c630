package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.hcat;
import static org.tornadolinalg.Linalg.qr;

import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.Range;
import org.tornadolinalg.ShapeException;

/**
 * The columns' means, and the R of the matrix less its means, from one pass. In the R of {@code [1
 * A]} the first row holds the means, and the rest is that R.
 */
record Centred(long rows, DeviceVector mean, DeviceMatrix r) {
  /** The first row is taken from all, so that a large mean costs the deviations no digits. */
  static Centred of(String operation, Source source, Recipe recipe, Device device) {
    int cols = recipe.cols();
    DeviceMatrix origin = recipe.apply(source.firstRow(), device);
    Recipe shifted = recipe.then(new Step.Minus(Table.of(origin)));
    Piece top = Tree.reduce(source.withOnes(), shifted, new QrSummary(cols + 1, false), device);
    if (top.rows < 2) {
      throw new ShapeException(
          "%s needs two rows or more, but the dataset has %d".formatted(operation, top.rows));
    }
    Dense onesLast = top.table.upload(device);
    DeviceMatrix r =
        qr(hcat(onesLast.column(cols), onesLast.slice(Range.all(), Range.of(0, cols))))
            .r()
            .toDense();
    Range variables = Range.of(1, cols + 1);
    DeviceVector offset = r.row(0).slice(variables).div(r.row(0).slice(Range.of(0, 1)).asScalar());
    return new Centred(
        top.rows, origin.row(0).plus(offset), r.slice(Range.of(1, r.rows()), variables));
  }

  /** Returns the matrix whose Gram matrix is the covariance. */
  DeviceMatrix deviations() {
    return r.div(Math.sqrt((double) (rows - 1)));
  }
}
