package org.tornadolinalg.io;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

/** Entries of a sparse matrix in the order of a file, with indices from 0. */
final class Triplets {
  private final int parts;
  int[] rows;
  int[] cols;

  /** Each entry's value, or its real and imaginary parts. */
  double[] numbers;

  int count;

  Triplets(boolean complex, int capacity) {
    parts = complex ? 2 : 1;
    rows = new int[capacity];
    cols = new int[capacity];
    numbers = new double[parts * capacity];
  }

  void add(int row, int col, double real, double imaginary) {
    if (count == rows.length) {
      resize(2 * count + 1);
    }
    rows[count] = row;
    cols[count] = col;
    numbers[parts * count + parts - 1] = imaginary;
    numbers[parts * count] = real;
    count++;
  }

  /** Appends others, for which there must be room. */
  void addAll(Triplets others) {
    System.arraycopy(others.rows, 0, rows, count, others.count);
    System.arraycopy(others.cols, 0, cols, count, others.count);
    System.arraycopy(others.numbers, 0, numbers, parts * count, parts * others.count);
    count += others.count;
  }

  void resize(int capacity) {
    rows = Arrays.copyOf(rows, capacity);
    cols = Arrays.copyOf(cols, capacity);
    numbers = Arrays.copyOf(numbers, parts * capacity);
  }

  /** Returns the values in a floating type. There must be no room left. */
  HostArray values(DType type) {
    if (type.realType() == DType.F64) {
      return HostArray.wrap(type, MemorySegment.ofArray(numbers), count);
    }
    float[] rounded = new float[numbers.length];
    for (int n = 0; n < rounded.length; n++) {
      rounded[n] = (float) numbers[n];
    }
    return HostArray.wrap(type, MemorySegment.ofArray(rounded), count);
  }
}
