package org.tornadolinalg.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.tornadolinalg.InvalidArgumentException;

/** A partition's own rows, each followed by its row of the matrix as a vector. */
final class Appended implements Iterator<InternalRow> {
  private final Blocks blocks;
  private final int firstOwn;
  private final DataType[] types;
  private final List<InternalRow> held = new ArrayList<>();
  private Table block = Table.zeros(0, 0);
  private int next;

  private Appended(Blocks blocks, int firstOwn, DataType[] types) {
    this.blocks = blocks;
    this.firstOwn = firstOwn;
    this.types = types;
  }

  static Dataset<Row> dataset(Source source, Recipe recipe, String column) {
    StructType schema = source.dataset().schema();
    if (Arrays.stream(schema.fieldNames()).anyMatch(column::equalsIgnoreCase)) {
      throw new InvalidArgumentException(
          "toDataset: there is already a column '%s'; choose another name".formatted(column));
    }
    DataType[] types =
        Arrays.stream(schema.fields()).map(StructField::dataType).toArray(DataType[]::new);
    Pass pass = Pass.over(source, recipe);
    JavaRDD<InternalRow> rows =
        Jobs.run(() -> source.rows(functions.col("*")))
            .mapPartitions(own -> new Appended(pass.blocks(own), pass.fields().size(), types));
    return ((SparkSession) source.dataset().sparkSession())
        .internalCreateDataFrame(
            rows.rdd(), schema.add(column, SQLDataTypes.VectorType(), false), false);
  }

  @Override
  public boolean hasNext() {
    return next < held.size() || blocks.reader().hasNext();
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (next == held.size()) {
      held.clear();
      block = blocks.nextOnHost(row -> held.add(row.copy()));
      next = 0;
    }
    InternalRow own = held.get(next);
    Object[] cells = new Object[types.length + 1];
    for (int c = 0; c < types.length; c++) {
      if (!own.isNullAt(firstOwn + c)) {
        cells[c] = own.get(firstOwn + c, types[c]);
      }
    }
    int from = next++ * block.cols();
    cells[types.length] =
        Field.vectorCell(Arrays.copyOfRange(block.values(), from, from + block.cols()));
    return new GenericInternalRow(cells);
  }
}
