package org.tornadolinalg.spark;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.NonFiniteException;
import org.tornadolinalg.ShapeException;

/**
 * A column of the dataset, read from Spark's own binary rows: making a {@code Row} and a vector of
 * each would take longer than the arithmetic.
 *
 * @param width the numbers that it gives each row of the matrix
 */
record Field(String name, Kind kind, int width) implements Serializable {
  /** What a cell holds, once its numbers have been cast to double. */
  enum Kind {
    NUMBER,
    ARRAY,
    VECTOR
  }

  // Both of MLlib's vector types are stored as (tag, size, indices, values), in Parquet too.
  private static final int TAG = 0;
  private static final int SIZE = 1;
  private static final int INDICES = 2;
  private static final int VALUES = 3;
  private static final int PARTS = 4;
  private static final byte DENSE = 1;

  /** Names a row. It is asked only when there is something wrong. */
  interface Place {
    String describe();
  }

  /** Returns a cell that holds a dense vector. */
  static InternalRow vectorCell(double[] values) {
    return new GenericInternalRow(
        new Object[] {DENSE, null, null, UnsafeArrayData.fromPrimitiveArray(values)});
  }

  /** Returns this field with the width that it has in the given row. */
  Field sizedBy(InternalRow row, int ordinal, Place place) {
    requirePresent(row, ordinal, place);
    return new Field(
        name,
        kind,
        switch (kind) {
          case NUMBER -> 1;
          case ARRAY -> row.getArray(ordinal).numElements();
          case VECTOR -> {
            InternalRow vector = row.getStruct(ordinal, PARTS);
            yield vector.getByte(TAG) == DENSE
                ? vector.getArray(VALUES).numElements()
                : vector.getInt(SIZE);
          }
        });
  }

  /** Writes the cell's numbers to {@code out}, from {@code at} on. */
  void read(InternalRow row, int ordinal, double[] out, int at, Place place) {
    requirePresent(row, ordinal, place);
    switch (kind) {
      case NUMBER -> out[at] = finite(row.getDouble(ordinal), 0, place);
      case ARRAY -> {
        ArrayData values = row.getArray(ordinal);
        requireNoNull(values, place);
        readDense(values, out, at, place);
      }
      case VECTOR -> {
        InternalRow vector = row.getStruct(ordinal, PARTS);
        if (vector.getByte(TAG) == DENSE) {
          readDense(vector.getArray(VALUES), out, at, place);
        } else {
          readSparse(vector, out, at, place);
        }
      }
    }
  }

  private void readDense(ArrayData values, double[] out, int at, Place place) {
    requireWidth(values.numElements(), place);
    for (int j = 0; j < width; j++) {
      out[at + j] = finite(values.getDouble(j), j, place);
    }
  }

  private void readSparse(InternalRow vector, double[] out, int at, Place place) {
    requireWidth(vector.getInt(SIZE), place);
    Arrays.fill(out, at, at + width, 0);
    ArrayData indices = vector.getArray(INDICES);
    ArrayData values = vector.getArray(VALUES);
    for (int n = 0; n < indices.numElements(); n++) {
      int j = indices.getInt(n);
      if (j < 0 || j >= width) {
        throw new ShapeException(
            "%s has the index %d in %s, outside its %d entries"
                .formatted(this, j, place.describe(), width));
      }
      out[at + j] = finite(values.getDouble(n), j, place);
    }
  }

  private double finite(double value, int entry, Place place) {
    if (!Double.isFinite(value)) {
      throw new NonFiniteException(holds(value, entry, place));
    }
    return value;
  }

  private void requirePresent(InternalRow row, int ordinal, Place place) {
    if (row.isNullAt(ordinal)) {
      throw new InvalidArgumentException(
          "%s is null in %s; drop or fill such rows first".formatted(this, place.describe()));
    }
  }

  private void requireNoNull(ArrayData values, Place place) {
    for (int j = 0; j < values.numElements(); j++) {
      if (values.isNullAt(j)) {
        throw new InvalidArgumentException(holds("null", j, place));
      }
    }
  }

  private void requireWidth(int found, Place place) {
    if (found != width) {
      throw new ShapeException(
          "%s has length %d in %s, but length %d in the first row"
              .formatted(this, found, place.describe(), width));
    }
  }

  private String holds(Object value, int entry, Place place) {
    return "%s%s is %s in %s; drop or fill such rows first"
        .formatted(
            kind == Kind.NUMBER ? "" : "entry " + entry + " of ", this, value, place.describe());
  }

  @Override
  public String toString() {
    return "column '" + name + "'";
  }
}
