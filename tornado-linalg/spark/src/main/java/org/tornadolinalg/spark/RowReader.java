package org.tornadolinalg.spark;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;

/** Reads a partition block by block, into one buffer. */
final class RowReader implements Field.Place {
  private final List<Field> fields;
  private final Iterator<InternalRow> rows;
  private final int partition;
  private final Table buffer;
  private long count;

  RowReader(List<Field> fields, Iterator<InternalRow> rows, int partition, int blockRows) {
    this.fields = fields;
    this.rows = rows;
    this.partition = partition;
    buffer = Table.zeros(rows.hasNext() ? blockRows : 0, width(fields));
  }

  static int width(List<Field> fields) {
    return fields.stream().mapToInt(Field::width).sum();
  }

  static void read(List<Field> fields, InternalRow row, double[] out, int at, Field.Place place) {
    int next = at;
    for (int f = 0; f < fields.size(); f++) {
      Field field = fields.get(f);
      field.read(row, f, out, next, place);
      next += field.width();
    }
  }

  boolean hasNext() {
    return rows.hasNext();
  }

  /** Returns the next block, which the one after it overwrites. */
  Table next(Consumer<InternalRow> onEachRow) {
    int filled = 0;
    for (; filled < buffer.rows() && rows.hasNext(); filled++, count++) {
      InternalRow row = rows.next();
      read(fields, row, buffer.values(), filled * buffer.cols(), this);
      onEachRow.accept(row);
    }
    return new Table(filled, buffer.cols(), buffer.values());
  }

  /** Returns how many rows have been read. */
  long count() {
    return count;
  }

  @Override
  public String describe() {
    return "row " + count + " of partition " + partition;
  }
}
