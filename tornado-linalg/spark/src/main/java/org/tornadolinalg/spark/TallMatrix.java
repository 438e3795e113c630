package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.divide;
import static org.tornadolinalg.Linalg.matmul;

import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceArray;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.DeviceVector;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Linalg;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.Scope;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.SingularMatrixException;
import org.tornadolinalg.Tolerance;

/**
 * A matrix A of doubles with a row for each row of a Spark dataset, and n columns. Like the dataset
 * it is lazy and immutable, and it holds no device memory.
 *
 * <p>A method that takes a {@link Device} reads the dataset, sends the driver nothing larger than
 * n×n, and leaves its result on that device. It throws {@link InvalidArgumentException} for a null,
 * {@link NonFiniteException} for NaN or an infinity, and {@link ShapeException} for a row of
 * another length than the first, and names the column and the row.
 */
public final class TallMatrix {
  private final Source source;
  private final Recipe recipe;

  private TallMatrix(Source source, Recipe recipe) {
    this.source = source;
    this.recipe = recipe;
  }

  /**
   * Returns the named columns, side by side. Each holds numbers, truth values, arrays of either, or
   * MLlib vectors. This reads the first row, to learn their lengths.
   *
   * @throws InvalidArgumentException if a column is of another type
   * @throws ShapeException if there is no row to tell the length of an array or a vector
   */
  public static TallMatrix of(Dataset<Row> dataset, String... columns) {
    Source source = Source.of(dataset, List.of(columns));
    return new TallMatrix(source, new Recipe(source.firstRow().cols(), List.of()));
  }

  /** Counts the rows, which is a Spark job. */
  public long rows() {
    return Jobs.run(source.dataset()::count);
  }

  /** Returns n. */
  public int cols() {
    return recipe.cols();
  }

  /**
   * Returns the lazy {@code A·B}. B, of any wrapper and real type, is copied now.
   *
   * @throws ShapeException unless B has n rows
   */
  public TallMatrix times(DeviceMatrix b) {
    if (b.rows() != cols()) {
      throw new ShapeException(
          "times: the tall matrix has %d columns, but the other is %d×%d"
              .formatted(cols(), b.rows(), b.cols()));
    }
    return then(new Step.Times(LocalMatrix.of(b), b.cols()));
  }

  /** Returns the lazy {@code A·x}, as a matrix of one column. */
  public TallMatrix times(DeviceVector x) {
    return times(x.asColumn());
  }

  /**
   * Returns the dataset with one more column, which holds A's rows as dense MLlib vectors.
   *
   * @throws InvalidArgumentException if it has a column of that name
   */
  public Dataset<Row> toDataset(String column) {
    return Appended.dataset(source, recipe, column);
  }

  /** Returns {@link #lstsq(Device, String, Tolerance)} with the default cut-off. */
  public DeviceVector lstsq(Device device, String column) {
    return lstsq(device, column, Tolerance.DEFAULT);
  }

  /**
   * Returns the x of least norm that minimises {@code ‖A·x - b‖}, where b is a column of numbers in
   * the same dataset. The rank is judged as {@link Linalg#lstsq} judges it. It takes one pass, and
   * a second to refine an ill-conditioned fit.
   */
  public DeviceVector lstsq(Device device, String column, Tolerance tolerance) {
    TallFit fit = new TallFit(source.withNumbers(column), recipe, device);
    return only(device, () -> fit.solution(tolerance));
  }

  /**
   * Returns the R of {@code A = Q·R}, from one pass. A may have any rank. R has min(rows, n) rows
   * and no negative pivot, and is {@link org.tornadolinalg.Triangular} if it is square.
   */
  public DeviceMatrix r(Device device) {
    return only(
        device,
        () -> {
          Dense r = triangle(device).table.upload(device);
          return r.rows() == r.cols() ? r.upper() : r;
        });
  }

  /**
   * Returns {@code A = Q·R}, from two passes.
   *
   * @throws SingularMatrixException if the columns depend on each other; its index is the rank
   */
  public TallQr qr(Device device) {
    return TallQr.of(this, device);
  }

  /** Returns the min(rows, n) singular values, descending, from one pass. */
  public DeviceVector svdvals(Device device) {
    return only(device, () -> Linalg.svdvals(triangle(device).table.upload(device)));
  }

  /** Returns the SVD, less the terms that the default cut-off drops, from two passes. */
  public TallSvd svd(Device device) {
    return svd(device, cols());
  }

  /**
   * Returns the leading terms of {@link #svd(Device)}: as many as are asked for, or the rank.
   *
   * @throws InvalidArgumentException unless the count is from 0 to n
   */
  public TallSvd svd(Device device, int count) {
    return TallSvd.of(this, device, checked("svd", count), Tolerance.DEFAULT);
  }

  /** Returns {@link #pinvTransposed(Device, Tolerance)} with the default cut-off. */
  public TallMatrix pinvTransposed(Device device) {
    return pinvTransposed(device, Tolerance.DEFAULT);
  }

  /** Returns the transpose of the pseudo-inverse, which has A's shape, from two passes. */
  public TallMatrix pinvTransposed(Device device, Tolerance tolerance) {
    try (Scope _ = device.scope()) {
      TallSvd svd = TallSvd.of(this, device, cols(), tolerance);
      return svd.u().times(divide(svd.v(), svd.singularValues().asRow()).transpose());
    }
  }

  /** Returns {@code AᵀA}, from one pass. */
  public Dense gram(Device device) {
    return Tree.reduce(source, recipe, new GramSummary(cols()), device).table.upload(device);
  }

  /**
   * Returns the covariance of the columns, with the divisor rows − 1, from one pass.
   *
   * @throws ShapeException if there are fewer than two rows
   */
  public Dense cov(Device device) {
    return only(
        device,
        () -> {
          Dense deviations = Centred.of("cov", source, recipe, device).deviations().toDense();
          return matmul(deviations.transpose(), deviations);
        });
  }

  /**
   * Returns the leading principal components, from one pass. No covariance is formed, so small
   * variances keep their digits.
   *
   * @throws InvalidArgumentException unless the count is from 0 to n
   * @throws ShapeException if there are fewer than two rows
   */
  public Pca pca(Device device, int count) {
    int kept = checked("pca", count);
    try (Scope scope = device.scope()) {
      return new Pca(Centred.of("pca", source, recipe, device), kept, scope);
    }
  }

  TallMatrix then(Step step) {
    return new TallMatrix(source, recipe.then(step));
  }

  /** Returns R, and the number of rows. */
  Piece triangle(Device device) {
    Piece top = Tree.reduce(source, recipe, new QrSummary(cols(), false), device);
    Signs.makePivotsPositive(top.table);
    return top;
  }

  private int checked(String operation, int count) {
    if (count < 0 || count > cols()) {
      throw new InvalidArgumentException(
          "%s: the count must be from 0 to the %d columns, but is %d"
              .formatted(operation, cols(), count));
    }
    return count;
  }

  /** Frees all that the work allocates but its result. */
  private static <T extends DeviceArray> T only(Device device, Supplier<T> work) {
    try (Scope scope = device.scope()) {
      return scope.keep(work.get());
    }
  }

  /** Returns the number of columns and where they come from. It starts no job. */
  @Override
  public String toString() {
    List<String> names = source.fields().stream().map(Field::name).toList();
    return "TallMatrix of " + cols() + " columns, from " + names;
  }
}
