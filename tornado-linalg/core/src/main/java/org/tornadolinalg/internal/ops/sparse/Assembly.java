package org.tornadolinalg.internal.ops.sparse;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.IndexException;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.spi.Sizes;

/**
 * Entries that were given in any order, put in the order of compressed rows. Those for one place
 * are added up in the order in which they were given.
 *
 * @param values a floating vector
 */
public record Assembly(Sparsity sparsity, HostArray values) {
  /** Takes indices from 0, and a value for each pair of them. Nothing is changed or kept. */
  public static Assembly of(int rows, int cols, int[] i, int[] j, HostArray values) {
    check(rows, cols, i, j, values);
    int[] starts = Sparsity.startsOf(rows, i);
    int[] origins = new int[i.length];
    int[] columns = new int[i.length];
    for (int n = 0; n < i.length; n++) {
      int place = starts[i[n]]++;
      origins[place] = n;
      columns[place] = j[n];
    }
    // Each start has moved on to its row's end.
    System.arraycopy(starts, 0, starts, 1, rows);
    starts[0] = 0;
    int distinct = sortRows(starts, columns, origins);
    HostArray sums = HostArray.zeros(values.dtype().floatingType(), distinct);
    int next = -1;
    for (int row = 0, p = 0; row < rows; row++) {
      for (int last = -1; p < starts[row + 1]; p++) {
        boolean repeated = columns[p] == last;
        next += repeated ? 0 : 1;
        last = columns[p];
        columns[next] = last;
        put(values, origins[p], sums, next, repeated);
      }
      starts[row + 1] = next + 1;
    }
    int[] kept = distinct == columns.length ? columns : Arrays.copyOf(columns, distinct);
    return new Assembly(new Sparsity(rows, cols, starts, kept), sums);
  }

  private static void check(int rows, int cols, int[] i, int[] j, HostArray values) {
    if (rows < 0 || cols < 0) {
      throw new ShapeException("sparse: a dimension cannot be negative: " + rows + "×" + cols);
    }
    Sparsity.checkSize(rows, cols, i.length);
    if (i.length != j.length || i.length != values.size()) {
      throw new ShapeException(
          "sparse: there are %d rows, %d columns and %d values; give one of each for every entry"
              .formatted(i.length, j.length, values.size()));
    }
    for (int n = 0; n < i.length; n++) {
      if (i[n] < 0 || i[n] >= rows || j[n] < 0 || j[n] >= cols) {
        throw new IndexException(
            "sparse: entry %d is at (%d, %d), outside the %d×%d matrix; indices count from 0"
                .formatted(n, i[n], j[n], rows, cols));
      }
    }
  }

  /** Sorts each row by column and then by origin, and returns the number of distinct places. */
  private static int sortRows(int[] starts, int[] columns, int[] origins) {
    int distinct = 0;
    long[] keys = new long[0];
    for (int row = 0; row + 1 < starts.length; row++) {
      int first = starts[row];
      int length = starts[row + 1] - first;
      int ascending = 1;
      while (ascending < length && columns[first + ascending - 1] < columns[first + ascending]) {
        ascending++;
      }
      if (ascending >= length) {
        distinct += length;
        continue;
      }
      keys = keys.length < length ? new long[length] : keys;
      for (int n = 0; n < length; n++) {
        keys[n] = (long) columns[first + n] << Integer.SIZE | origins[first + n];
      }
      Arrays.sort(keys, 0, length);
      for (int n = 0; n < length; n++) {
        columns[first + n] = (int) (keys[n] >> Integer.SIZE);
        origins[first + n] = (int) keys[n];
        distinct += n > 0 && columns[first + n] == columns[first + n - 1] ? 0 : 1;
      }
    }
    return distinct;
  }

  private static void put(HostArray values, long from, HostArray sums, long to, boolean add) {
    int parts = Sizes.parts(sums.dtype());
    MemorySegment target = sums.data();
    for (int part = 0; part < parts; part++) {
      long source = parts * from + part;
      long place = parts * to + part;
      if (sums.dtype().realType() == DType.F32) {
        float value = values.data().getAtIndex(JAVA_FLOAT_UNALIGNED, source);
        value = add ? target.getAtIndex(JAVA_FLOAT_UNALIGNED, place) + value : value;
        target.setAtIndex(JAVA_FLOAT_UNALIGNED, place, value);
      } else {
        double value =
            values.dtype().isFloating()
                ? values.data().getAtIndex(JAVA_DOUBLE_UNALIGNED, source)
                : values.getDouble(source);
        value = add ? target.getAtIndex(JAVA_DOUBLE_UNALIGNED, place) + value : value;
        target.setAtIndex(JAVA_DOUBLE_UNALIGNED, place, value);
      }
    }
  }
}
