package org.tornadolinalg.spark;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.cond;
import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.lstsq;
import static org.tornadolinalg.Linalg.multiply;
import static org.tornadolinalg.Linalg.norm;
import static org.tornadolinalg.Linalg.solve;
import static org.tornadolinalg.Linalg.sum;
import static org.tornadolinalg.Linalg.vcat;

import org.tornadolinalg.Axis;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.LeastSquares;
import org.tornadolinalg.Norm;
import org.tornadolinalg.Range;
import org.tornadolinalg.Tolerance;

/**
 * Least squares from the R of {@code [A b]}, whose last column is {@code Qᵀb}.
 *
 * @param source ends in b
 */
record TallFit(Source source, Recipe recipe, Device device) {
  /** A true correction changes {@code A·x} by rounding errors only, far less than this share. */
  private static final double LARGEST_CORRECTION = 1e-10;

  DeviceVector solution(Tolerance tolerance) {
    int cols = recipe.cols();
    Piece top = Tree.reduce(source, recipe, new QrSummary(cols + 1, true), device);
    Dense both = padded(top);
    Dense r = both.slice(Range.all(), Range.of(0, cols));
    LeastSquares<DeviceVector> fit = lstsq(r, both.column(cols), tolerance);
    if (cols == 0 || fit.rank() < cols) {
      return fit.solution();
    }
    DeviceMatrix upper = r.slice(Range.of(0, cols), Range.all()).upper();
    DeviceVector lengths = norm(upper, Norm.TWO, Axis.DOWN);
    double digitsAtRisk =
        -Math.log(cond(divide(upper, lengths.asRow())).doubleValue()) / Math.log(F64.epsilon());
    // As on one machine, where a quarter of the digits are at risk and a quarter are safe.
    return digitsAtRisk > 0.25 && digitsAtRisk < 0.75
        ? refined(fit.solution(), upper, lengths)
        : fit.solution();
  }

  /** The default cut-off counts rows, up to a limit, so rows of zeros stand in for A's. */
  private Dense padded(Piece top) {
    Table r = top.table;
    double cutoff = TallSvd.relativeCutoff(Tolerance.DEFAULT, top.rows, recipe.cols());
    long counted = Math.min(top.rows, Math.round(cutoff / F64.epsilon()));
    int missing = (int) Math.max(0, counted - r.rows());
    return vcat(r.upload(device), device.zeroMatrix(F64, missing, r.cols()));
  }

  /** One more pass, for a step of the corrected seminormal equations. */
  private DeviceVector refined(DeviceVector x, DeviceMatrix upper, DeviceVector lengths) {
    double size = norm(multiply(lengths, x)).doubleValue();
    double scale = Math.scalb(1.0, -Math.getExponent(size));
    Summary gradient = new GradientSummary(Table.of(x.asRow()), scale);
    Dense parts = Tree.reduce(source, recipe, gradient, device).table.upload(device);
    DeviceVector change = solve(upper.transpose(), sum(parts, Axis.DOWN)).div(scale);
    // A larger change means that the dataset gave other rows the second time.
    boolean plausible = norm(change).doubleValue() <= LARGEST_CORRECTION * size;
    return plausible ? x.plus(solve(upper, change)) : x;
  }
}
