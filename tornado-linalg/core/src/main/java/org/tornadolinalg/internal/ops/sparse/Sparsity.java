package org.tornadolinalg.internal.ops.sparse;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.tornadolinalg.ShapeException;
import org.tornadolinalg.internal.spi.Sizes;

/**
 * Which entries a sparse matrix stores, on the host: row i has the places from {@code starts[i]} to
 * below {@code starts[i + 1]}, and their columns ascend.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Sparsity(int rows, int cols, int[] starts, int[] columns) {
  /** Leaves room for the starts and the tables of a layout, and for complex values. */
  public static final int MOST_ENTRIES = Sizes.MAX_NUMBERS / 2;

  /** Refuses a matrix that no layout can hold, and returns the number of its entries. */
  public static int checkSize(long rows, long cols, long entries) {
    if (Math.max(Math.max(rows, cols), entries) > MOST_ENTRIES) {
      throw new ShapeException(
          "a sparse %d×%d matrix of %d entries is too large: it has fewer than 2^30 rows, columns and entries"
              .formatted(rows, cols, entries));
    }
    return (int) entries;
  }

  public static Sparsity diagonal(int n) {
    checkSize(n, n, n);
    return new Sparsity(
        n, n, IntStream.rangeClosed(0, n).toArray(), IntStream.range(0, n).toArray());
  }

  /** Returns the places that are not 0 in a matrix of bytes, given row after row. */
  static Sparsity ofMask(int rows, int cols, byte[] mask) {
    int count = 0;
    for (byte entry : mask) {
      count += entry;
    }
    int[] columns = new int[checkSize(rows, cols, count)];
    int[] starts = new int[rows + 1];
    int next = 0;
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < cols; j++) {
        if (mask[i * cols + j] != 0) {
          columns[next++] = j;
        }
      }
      starts[i + 1] = next;
    }
    return new Sparsity(rows, cols, starts, columns);
  }

  public int entries() {
    return starts[rows];
  }

  public int length(int row) {
    return starts[row + 1] - starts[row];
  }

  /** Returns the row of each place. */
  public int[] rowOfEach() {
    int[] result = new int[entries()];
    for (int i = 0; i < rows; i++) {
      Arrays.fill(result, starts[i], starts[i + 1], i);
    }
    return result;
  }

  /** Returns the starts of rows, given the row of each entry in any order. */
  static int[] startsOf(int rows, int[] rowOfEach) {
    int[] starts = new int[rows + 1];
    for (int row : rowOfEach) {
      starts[row + 1]++;
    }
    for (int i = 0; i < rows; i++) {
      starts[i + 1] += starts[i];
    }
    return starts;
  }

  public Sparsity transposed() {
    int[] turnedStarts = startsOf(cols, columns);
    int[] next = turnedStarts.clone();
    int[] turned = new int[entries()];
    for (int i = 0; i < rows; i++) {
      for (int p = starts[i]; p < starts[i + 1]; p++) {
        turned[next[columns[p]]++] = i;
      }
    }
    return new Sparsity(/* rows= */ cols, /* cols= */ rows, turnedStarts, turned);
  }

  /** Returns the places that pass a test. */
  Sparsity filtered(IntPredicate keeps) {
    int[] newStarts = new int[rows + 1];
    int[] kept = new int[entries()];
    int next = 0;
    for (int i = 0; i < rows; i++) {
      for (int p = starts[i]; p < starts[i + 1]; p++) {
        if (keeps.test(p)) {
          kept[next++] = columns[p];
        }
      }
      newStarts[i + 1] = next;
    }
    return new Sparsity(rows, cols, newStarts, Arrays.copyOf(kept, next));
  }

  /** Returns {@code count} rows from the first on, by a step that may be 0 or negative. */
  Sparsity rows(int first, int step, int count) {
    long total = IntStream.range(0, count).mapToLong(i -> length(first + i * step)).sum();
    int[] chosen = new int[checkSize(count, cols, total)];
    int[] newStarts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      int row = first + i * step;
      System.arraycopy(columns, starts[row], chosen, newStarts[i], length(row));
      newStarts[i + 1] = newStarts[i] + length(row);
    }
    return new Sparsity(count, cols, newStarts, chosen);
  }

  /** Returns the places that either has, or with {@code both} those that both have. */
  public Sparsity merged(Sparsity other, boolean both) {
    int[] newStarts = new int[rows + 1];
    int[] merged = new int[entries() + (both ? 0 : other.entries())];
    int next = 0;
    for (int i = 0; i < rows; i++) {
      int p = starts[i];
      int q = other.starts[i];
      while (p < starts[i + 1] || q < other.starts[i + 1]) {
        int mine = p < starts[i + 1] ? columns[p] : cols;
        int theirs = q < other.starts[i + 1] ? other.columns[q] : cols;
        if (!both || mine == theirs) {
          merged[next++] = Math.min(mine, theirs);
        }
        p += mine <= theirs ? 1 : 0;
        q += theirs <= mine ? 1 : 0;
      }
      newStarts[i + 1] = next;
    }
    return new Sparsity(rows, cols, newStarts, Arrays.copyOf(merged, checkSize(rows, cols, next)));
  }

  /** Returns the number of multiplications in the product with another. */
  public long termsOfProduct(Sparsity right) {
    long terms = 0;
    for (int k : columns) {
      terms += right.length(k);
    }
    return terms;
  }

  /** Returns the places of the matrix product, which are counted before they are stored. */
  public Sparsity times(Sparsity right) {
    int[] newStarts = new int[rows + 1];
    int[] seenIn = new int[right.cols];
    int[] row = new int[right.cols];
    for (int i = 0; i < rows; i++) {
      long end = (long) newStarts[i] + reach(i, right, seenIn, row, 0);
      newStarts[i + 1] = checkSize(rows, right.cols, end);
    }
    Arrays.fill(seenIn, 0);
    int[] product = new int[newStarts[rows]];
    for (int i = 0; i < rows; i++) {
      Arrays.sort(product, newStarts[i], reach(i, right, seenIn, product, newStarts[i]));
    }
    return new Sparsity(rows, right.cols, newStarts, product);
  }

  /** Lists the columns of a product's row from a place on, and returns the end of the list. */
  private int reach(int i, Sparsity right, int[] seenIn, int[] list, int first) {
    int next = first;
    for (int p = starts[i]; p < starts[i + 1]; p++) {
      for (int q = right.starts[columns[p]]; q < right.starts[columns[p] + 1]; q++) {
        int j = right.columns[q];
        if (seenIn[j] != i + 1) {
          seenIn[j] = i + 1;
          list[next++] = j;
        }
      }
    }
    return next;
  }

  Sparsity kron(Sparsity right) {
    long height = (long) rows * right.rows;
    long width = (long) cols * right.cols;
    int[] product = new int[checkSize(height, width, (long) entries() * right.entries())];
    int[] newStarts = new int[(int) height + 1];
    int next = 0;
    for (int row = 0; row < height; row++) {
      int i = row / right.rows;
      int k = row % right.rows;
      for (int p = starts[i]; p < starts[i + 1]; p++) {
        for (int q = right.starts[k]; q < right.starts[k + 1]; q++) {
          product[next++] = columns[p] * right.cols + right.columns[q];
        }
      }
      newStarts[row + 1] = next;
    }
    return new Sparsity((int) height, (int) width, newStarts, product);
  }
}
