package org.tornadolinalg.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.mllib.linalg.VectorUDT;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.spark.Field.Kind;

/**
 * The columns of a dataset that make a matrix's rows. It stays on the driver.
 *
 * @param columns what Spark is to select for each field
 * @param firstRow the fields' numbers in the first row; zeros if there is none
 */
record Source(Dataset<Row> dataset, List<Column> columns, List<Field> fields, Table firstRow) {
  private static final Field.Place FIRST_ROW = () -> "the first row";

  /** Reads one row, which alone tells the length of a vector or an array. */
  static Source of(Dataset<Row> dataset, List<String> names) {
    if (names.isEmpty()) {
      throw new InvalidArgumentException(
          "name at least one column of " + Arrays.toString(dataset.columns()));
    }
    DataType[] types = typesOf(dataset, names);
    List<Column> columns = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      Field field = new Field(name, kindOf(name, types[fields.size()]), 1);
      fields.add(field);
      columns.add(asDoubles(dataset, field));
    }
    InternalRow[] first =
        Jobs.run(() -> select(dataset, columns).queryExecution().executedPlan().executeTake(1));
    for (int f = 0; f < fields.size(); f++) {
      Field field = fields.get(f);
      if (first.length > 0) {
        fields.set(f, field.sizedBy(first[0], f, FIRST_ROW));
      } else if (field.kind() != Kind.NUMBER) {
        throw new ShapeException(
            "the dataset has no rows, so the length of %s is not known".formatted(field));
      }
    }
    Table firstRow = Table.zeros(1, RowReader.width(fields));
    if (first.length > 0) {
      RowReader.read(fields, first[0], firstRow.values(), 0, FIRST_ROW);
    }
    return new Source(dataset, List.copyOf(columns), List.copyOf(fields), firstRow);
  }

  /** Returns this with one more field, a column of numbers. */
  Source withNumbers(String name) {
    DataType type = typesOf(dataset, List.of(name))[0];
    Field field = new Field(name, kindOf(name, type), 1);
    if (field.kind() != Kind.NUMBER) {
      throw new InvalidArgumentException(
          "%s must hold one number a row, but is of type %s".formatted(field, type.simpleString()));
    }
    return with(asDoubles(dataset, field), field);
  }

  /** Returns this with one more field, which is 1 in every row. */
  Source withOnes() {
    return with(functions.lit(1.0), new Field("1", Kind.NUMBER, 1));
  }

  private Source with(Column column, Field field) {
    return new Source(
        dataset,
        Stream.concat(columns.stream(), Stream.of(column)).toList(),
        Stream.concat(fields.stream(), Stream.of(field)).toList(),
        firstRow);
  }

  /** Returns rows of the fields, followed by any other columns. Spark reuses the objects. */
  JavaRDD<InternalRow> rows(Column... others) {
    return select(dataset, Stream.concat(columns.stream(), Stream.of(others)).toList())
        .queryExecution()
        .toRdd()
        .toJavaRDD();
  }

  private static Dataset<Row> select(Dataset<Row> dataset, List<Column> columns) {
    return dataset.select(columns.toArray(Column[]::new));
  }

  private static DataType[] typesOf(Dataset<Row> dataset, List<String> names) {
    List<Column> columns = names.stream().map(name -> find(dataset, name)).toList();
    DataType[] types =
        Stream.of(select(dataset, columns).schema().fields())
            .map(field -> field.dataType())
            .toArray(DataType[]::new);
    if (types.length != names.size()) {
      throw new InvalidArgumentException("name each column, with no *: " + names);
    }
    return types;
  }

  /** A column's own name comes before Spark's reading of it, in which a dot opens a struct. */
  private static Column find(Dataset<Row> dataset, String name) {
    boolean own = Arrays.asList(dataset.columns()).contains(name);
    return dataset.col(own ? "`" + name.replace("`", "``") + "`" : name);
  }

  private static Column asDoubles(Dataset<Row> dataset, Field field) {
    Column column = find(dataset, field.name());
    return switch (field.kind()) {
      case NUMBER -> column.cast(DataTypes.DoubleType);
      case ARRAY -> column.cast(DataTypes.createArrayType(DataTypes.DoubleType));
      case VECTOR -> column;
    };
  }

  private static Kind kindOf(String name, DataType type) {
    if (isNumber(type)) {
      return Kind.NUMBER;
    }
    if (type instanceof ArrayType array && isNumber(array.elementType())) {
      return Kind.ARRAY;
    }
    if (type.equals(SQLDataTypes.VectorType()) || type instanceof VectorUDT) {
      return Kind.VECTOR;
    }
    throw new InvalidArgumentException(
        "column '%s' is of type %s; cast it to numbers, arrays of numbers or MLlib vectors"
            .formatted(name, type.simpleString()));
  }

  private static boolean isNumber(DataType type) {
    return type instanceof NumericType || type instanceof BooleanType;
  }
}
