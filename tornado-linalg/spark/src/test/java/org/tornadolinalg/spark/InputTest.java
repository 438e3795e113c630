package org.tornadolinalg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tornadolinalg.DType.C128;
import static org.tornadolinalg.DType.F32;
import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.spark.Matrices.assertClose;
import static org.tornadolinalg.spark.Matrices.host;
import static org.tornadolinalg.spark.Matrices.normal;

import java.util.List;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.mllib.util.MLUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tornadolinalg.Dense;
import org.tornadolinalg.DeviceMatrix;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LinalgException;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.Triangle;

/** What a tall matrix is made from, and multiplied by. */
class InputTest extends OnSpark {
  /** Two partitions of five rows, numbered by {@code id}. */
  private Dataset<Row> ten(String... expressions) {
    return spark.range(0, 10, 1, 2).selectExpr(expressions);
  }

  private static void assertRefused(
      ThrowingCallable call, Class<? extends LinalgException> kind, String message) {
    assertThatThrownBy(call).isInstanceOf(kind).hasMessageContaining(message);
  }

  @Test
  void numbersAndArraysOfEveryTypeStandSideBySide() {
    Dataset<Row> rows =
        ten(
            "id AS `Sepal.Length`",
            "cast(id / 2 AS float) AS `a``b`",
            "cast(id / 4 AS decimal(9, 2)) AS c",
            "id > 6 AS d",
            "array(cast(id AS int), 7) AS e",
            "named_struct('inner', cast(id AS byte)) AS f");
    TallMatrix a = TallMatrix.of(rows, "Sepal.Length", "a`b", "C", "d", "e", "f.inner", "d");
    assertThat(a.rows()).isEqualTo(10);
    assertThat(a.cols()).isEqualTo(8);
    assertThat(collect(a).toArray2()[9]).containsExactly(9, 4.5, 2.25, 1, 9, 7, 9, 1);
  }

  @Test
  void denseAndSparseVectorsOfBothPackagesAreRead() {
    Dataset<Row> rows =
        spark.createDataFrame(
            List.of(
                RowFactory.create(Vectors.sparse(3, new int[] {1}, new double[] {5}), 0.0),
                RowFactory.create(Vectors.dense(1, 2, 3), 0.0),
                RowFactory.create(Vectors.sparse(3, new int[] {}, new double[] {}), 0.0)),
            X_AND_Y);
    SimpleMatrix expected = new SimpleMatrix(new double[][] {{0, 5, 0}, {1, 2, 3}, {0, 0, 0}});
    // Blocks of one row, so that each overwrites the one before.
    spark.conf().set(Settings.MEMORY, 8 * 4 * (24 * 4 + 8));
    assertThat(Settings.of(spark).blockRows(4)).isOne();
    assertClose(collect(TallMatrix.of(rows.coalesce(1), "x")), expected, 0);
    assertClose(
        collect(TallMatrix.of(MLUtils.convertVectorColumnsFromML(rows, "x"), "x")), expected, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          null                  | 1                  | InvalidArgument | column 'x' is null
          array(1, null)        | 1                  | InvalidArgument | entry 1 of column 'x' is null
          array(1, double('nan')) | 1                | NonFinite | entry 1 of column 'x' is NaN
          array(1, 2, 3)        | 1                  | Shape     | column 'x' has length 3
          array(1, 2)           | null               | InvalidArgument | column 'y' is null
          array(1, 2)           | double('-inf')     | NonFinite | column 'y' is -Infinity
          """)
  void aBadCellIsNamed(String x, String y, String kind, String message) {
    Dataset<Row> rows =
        ten(
            "if(id = 7, %s, array(1, id)) AS x".formatted(x),
            "if(id = 7, %s, id) AS y".formatted(y));
    assertThatThrownBy(() -> TallMatrix.of(rows, "x").lstsq(device, "y"))
        .hasMessageContaining(message + " in row 2 of partition 1")
        .matches(thrown -> thrown.getClass().getSimpleName().equals(kind + "Exception"));
  }

  @Test
  void aBadVectorIsNamed() {
    assertRefused(
        () -> afterAGoodRow(Vectors.sparse(2, new int[] {1}, new double[] {Double.NaN})),
        NonFiniteException.class,
        "entry 1 of column 'x' is NaN in row 1 of partition 0");
    assertRefused(
        () -> afterAGoodRow(Vectors.sparse(9, new int[] {1}, new double[] {1})),
        ShapeException.class,
        "has length 9 in row 1 of partition 0, but length 2 in the first row");
    assertRefused(() -> afterAGoodRow(Vectors.dense(1.0)), ShapeException.class, "has length 1");
  }

  private void afterAGoodRow(Vector bad) {
    List<Row> rows =
        List.of(RowFactory.create(Vectors.dense(1, 2), 0.0), RowFactory.create(bad, 0.0));
    TallMatrix.of(spark.createDataFrame(rows, X_AND_Y).coalesce(1), "x").gram(device);
  }

  @Test
  void badArgumentsAreRefusedOnTheDriver() {
    Dataset<Row> rows = ten("array(1, id) AS x", "'text' AS s", "double(null) AS gap", "id");
    TallMatrix a = TallMatrix.of(rows, "x");
    Class<InvalidArgumentException> invalid = InvalidArgumentException.class;
    assertRefused(() -> TallMatrix.of(rows), invalid, "at least one column");
    assertRefused(() -> TallMatrix.of(rows, "*"), invalid, "name each column");
    assertRefused(() -> TallMatrix.of(rows, "s"), invalid, "column 's' is of type string");
    assertRefused(() -> TallMatrix.of(rows, "gap"), invalid, "'gap' is null in the first row");
    assertThatThrownBy(() -> TallMatrix.of(rows, "absent")).hasMessageContaining("`absent`");
    assertRefused(() -> a.lstsq(device, "x"), invalid, "one number a row");
    assertRefused(() -> a.pca(device, 3), invalid, "from 0 to the 2 columns");
    assertRefused(() -> a.svd(device, -1), invalid, "from 0 to the 2 columns");
    assertRefused(() -> a.toDataset("ID"), invalid, "already a column 'ID'");
    assertRefused(() -> a.times(device.identity(C128, 2)), invalid, "are real");
    assertRefused(() -> a.times(device.identity(F64, 3)), ShapeException.class, "is 3×3");
    assertRefused(
        () -> a.pca(device, 1).scores(TallMatrix.of(rows, "id")),
        ShapeException.class,
        "has 1 columns");
  }

  @Test
  void noRowsAreAnEmptyMatrix() {
    Dataset<Row> none = ten("id", "id * id AS square", "array(id) AS x").where("id < 0");
    TallMatrix a = TallMatrix.of(none, "id", "square");
    assertThat(a.svdvals(device).length()).isZero();
    assertThat(a.lstsq(device, "id").toDoubleArray()).containsExactly(0, 0);
    assertThat(a.gram(device).toFlatDoubleArray()).containsExactly(0, 0, 0, 0);
    assertThat(a.pinvTransposed(device).toDataset("out").count()).isZero();
    assertRefused(() -> a.cov(device), ShapeException.class, "two rows or more");
    assertRefused(() -> TallMatrix.of(none, "x"), ShapeException.class, "no rows");
  }

  @Test
  void aProductTakesEveryWrapper() {
    SimpleMatrix a = normal(257, 6, 1);
    TallMatrix tall = tall(a, 0, 100);
    Dense square = device.normalMatrix(F64, 6, 6, 2);
    Dense floats = device.normalMatrix(F32, 2, 6, 3);
    for (DeviceMatrix b :
        List.of(
            square,
            floats.transpose(),
            floats.adjoint(),
            device.sparse(6, 2, new int[] {5, 0, 5}, new int[] {1, 1, 0}, new float[] {1, 2, 3}),
            square.upper().toSparse().transpose(),
            square.upper(),
            square.unitLower(),
            square.hermitian(Triangle.LOWER),
            device.vector(new int[] {1, 2, 3, 4, 5, 6}).asDiagonal(),
            Kronecker.of(floats, device.identity(F64, 3)))) {
      assertClose(collect(tall.times(b)), a.mult(host(b)), 1e-14);
    }
  }

  @Test
  void aProductIsATallMatrixLikeAnyOther() {
    SimpleMatrix a = normal(257, 6, 4);
    SimpleMatrix b = normal(257, 1, 5);
    SimpleMatrix m = normal(6, 3, 6);
    TallMatrix product;
    try (Dense right = device.matrix(m.toArray2())) {
      product = tall(a, b, 100).times(right);
    }
    SimpleMatrix x = a.mult(m).solve(b);
    assertClose(collect(product.times(product.lstsq(device, "y"))), a.mult(m).mult(x), 1e-13);
    SimpleMatrix deviations = Matrices.centred(a.mult(m));
    assertClose(product.cov(device), deviations.transpose().mult(deviations).divide(256), 1e-13);
  }

  @Test
  void aResultKeepsTheDatasetsOtherColumnsBesideIt() {
    Dataset<Row> rows =
        spark
            .range(0, 20_000, 1, 2)
            .selectExpr(
                "id",
                "if(id % 2 = 0, null, concat('row ', id)) AS name",
                "map(id, array(id)) AS m");
    Dataset<Row> doubled =
        TallMatrix.of(rows, "id").times(device.vector(new double[] {2})).toDataset("twice");
    assertThat(doubled.drop("twice").collectAsList()).isEqualTo(rows.collectAsList());
    assertThat(doubled.collectAsList())
        .allMatch(row -> row.<Vector>getAs("twice").apply(0) == 2.0 * row.getLong(0));
    // The outer task reads from the inner one, on one thread and one device.
    assertClose(TallMatrix.of(doubled, "id").lstsq(device, "id"), SimpleMatrix.ones(1, 1), 1e-14);
    assertClose(
        TallMatrix.of(doubled, "twice").lstsq(device, "id"), SimpleMatrix.filled(1, 1, 0.5), 1e-14);
  }
}
