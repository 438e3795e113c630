package org.tornadolinalg.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;

import dev.ludovic.netlib.blas.BLAS;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.feature.PCA;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.CollectionAccumulator;
import org.tornadolinalg.Device;
import org.tornadolinalg.DeviceVector;

/**
 * Times {@code lstsq} and PCA beside MLlib's, on one cached dataset: {@code scripts/bench-spark}.
 */
final class Bench {
  private static final int COLS = 100;
  private static final int COMPONENTS = 10;
  private static final int WARM_UP_ROWS = 100_000;
  private static final int RUNS = 2;
  private static final StructType SCHEMA =
      new StructType().add("features", SQLDataTypes.VectorType()).add("label", DoubleType);

  private final int cores = Runtime.getRuntime().availableProcessors();
  private final SparkSession spark = Sessions.on("local[" + cores + "]").getOrCreate();
  private final Device device = Device.open();

  public static void main(String[] arguments) {
    int rows = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2_000_000;
    Bench bench = new Bench();
    try (Device _ = bench.device) {
      bench.run(rows);
    } finally {
      bench.spark.stop();
    }
  }

  private void run(int rows) {
    System.out.printf(
        "%,d×%d on %s, %d cores; MLlib on %s; the best of %d runs%n",
        rows, COLS, device.name(), cores, BLAS.getInstance().getClass().getSimpleName(), RUNS);
    System.out.printf(
        "%n| Rows, not cached | Most live heap | Executor's device |%n|---|---|---|%n");
    memory(rows / 10);
    memory(rows);
    System.out.printf("%n| Work | Columns | Ours | MLlib | Ratio | Results differ by |%n");
    System.out.println("|---|---|---|---|---|---|");
    compare(Math.min(rows, WARM_UP_ROWS), false, false);
    compare(rows, false, true);
    compare(rows, true, true);
  }

  private void compare(int rows, boolean correlated, boolean print) {
    Dataset<Row> data =
        spark.createDataFrame(generate(rows, correlated, 4 * cores), SCHEMA).cache();
    data.count();
    String kind = correlated ? "correlated" : "independent";
    LinearRegression regression = new LinearRegression().setSolver("normal").setFitIntercept(false);
    String fit = race(() -> lstsq(data), () -> regression.fit(data).coefficients().toArray());
    PCA theirs = new PCA().setInputCol("features").setK(COMPONENTS);
    String pca = race(() -> pca(data), () -> theirs.fit(data).explainedVariance().toArray());
    if (print) {
      System.out.printf("| `lstsq` | %s | %s |%n| PCA | %s | %s |%n", kind, fit, kind, pca);
    }
    data.unpersist(true);
  }

  private double[] lstsq(Dataset<Row> data) {
    try (DeviceVector x = TallMatrix.of(data, "features").lstsq(device, "label")) {
      return x.toDoubleArray();
    }
  }

  private double[] pca(Dataset<Row> data) {
    try (Pca pca = TallMatrix.of(data, "features").pca(device, COMPONENTS)) {
      return pca.explainedVariance().toDoubleArray();
    }
  }

  /** The two take turns, so that both meet the same noise. */
  private static String race(Supplier<double[]> ours, Supplier<double[]> theirs) {
    double our = Double.POSITIVE_INFINITY;
    double their = Double.POSITIVE_INFINITY;
    double difference = 0;
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      double[] found = ours.get();
      long between = System.nanoTime();
      double[] expected = theirs.get();
      our = Math.min(our, (between - start) * 1e-9);
      their = Math.min(their, (System.nanoTime() - between) * 1e-9);
      for (int j = 0; j < found.length; j++) {
        difference = Math.max(difference, Math.abs(found[j] / expected[j] - 1));
      }
    }
    return "%.2f s | %.2f s | %.1f | %.0e".formatted(our, their, their / our, difference);
  }

  /** One partition, made as it is read. Its task collects garbage ten times, and looks. */
  private void memory(int rows) {
    CollectionAccumulator<Long> heap = spark.sparkContext().collectionAccumulator();
    int[] seen = {0};
    JavaRDD<Row> watched =
        generate(rows, true, 1)
            .map(
                row -> {
                  if (++seen[0] % Math.ceilDiv(rows, 10) == 0) {
                    System.gc();
                    heap.add(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
                  }
                  return row;
                });
    lstsq(spark.createDataFrame(watched, SCHEMA));
    System.out.printf(
        "| %,d | %d MB | %d MB |%n",
        rows,
        heap.value().stream().mapToLong(Long::longValue).max().orElseThrow() >> 20,
        executorBytes() >> 20);
  }

  /** The pool keeps what it has reserved, so this is the most that the device has held. */
  private long executorBytes() {
    Settings settings = Settings.of(spark);
    return spark
        .range(0, 1, 1, 1)
        .javaRDD()
        .map(_ -> ExecutorDevice.forTask(settings).turn(shared -> shared.memory().pooledBytes()))
        .first();
  }

  private JavaRDD<Row> generate(int rows, boolean correlated, int partitions) {
    return spark.range(0, rows, 1, partitions).javaRDD().map(id -> row(id, correlated));
  }

  /** Correlated columns are a random walk, whose condition number is about 130. */
  private static Row row(long id, boolean correlated) {
    SplittableRandom random = new SplittableRandom(id);
    double[] x = new double[COLS];
    for (int j = 0; j < COLS; j++) {
      x[j] = random.nextGaussian() + (correlated && j > 0 ? x[j - 1] : 0);
    }
    double y = IntStream.range(0, COLS).mapToDouble(j -> x[j] * (1 + j % 3)).sum();
    return RowFactory.create(Vectors.dense(x), y + random.nextGaussian());
  }
}
