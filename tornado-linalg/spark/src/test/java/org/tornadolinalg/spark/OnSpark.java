package org.tornadolinalg.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.tornadolinalg.Device;

/** A session and a driver's device for each test class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnSpark {
  static final StructType X_AND_Y =
      new StructType().add("x", SQLDataTypes.VectorType()).add("y", DoubleType);

  SparkSession spark;
  Device device;

  /** Two threads, and two tries for a task. */
  SparkSession.Builder session() {
    return Sessions.on("local[2,2]");
  }

  @BeforeAll
  void start() {
    device = Device.open();
    spark = session().getOrCreate();
  }

  @AfterEach
  void forgetSettings() {
    spark.conf().unset(Settings.MEMORY);
    spark.conf().unset(Settings.DEVICE);
  }

  @AfterAll
  void stop() {
    spark.stop();
    device.close();
  }

  /** Returns A as the column x and b as y, with a new partition starting at each cut. */
  JavaRDD<Row> rows(SimpleMatrix a, SimpleMatrix b, int... cuts) {
    List<List<Row>> partitions = new ArrayList<>();
    for (int p = 0; p <= cuts.length; p++) {
      partitions.add(
          IntStream.range(p == 0 ? 0 : cuts[p - 1], p == cuts.length ? a.getNumRows() : cuts[p])
              .mapToObj(i -> RowFactory.create(Vectors.dense(a.getRow(i).getDDRM().data), b.get(i)))
              .collect(Collectors.toCollection(ArrayList::new)));
    }
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(partitions, partitions.size())
        .flatMap(List::iterator);
  }

  Dataset<Row> dataset(SimpleMatrix a, SimpleMatrix b, int... cuts) {
    return spark.createDataFrame(rows(a, b, cuts), X_AND_Y);
  }

  TallMatrix tall(SimpleMatrix a, SimpleMatrix b, int... cuts) {
    return TallMatrix.of(dataset(a, b, cuts), "x");
  }

  TallMatrix tall(SimpleMatrix a, int... cuts) {
    return tall(a, new SimpleMatrix(a.getNumRows(), 1), cuts);
  }

  static int[] evenCuts(int rows, int partitions) {
    return IntStream.range(1, partitions).map(p -> p * rows / partitions).toArray();
  }

  static SimpleMatrix collect(TallMatrix a) {
    return new SimpleMatrix(
        a.toDataset("out").collectAsList().stream()
            .map(row -> row.<Vector>getAs("out").toArray())
            .toArray(double[][]::new));
  }
}
