package org.tornadolinalg.jmh;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;

/** The recipe of a seeded operand, which gives every contender the same numbers. */
record Input(Form form, DType dtype, int rows, int cols, long seed) {
  enum Form {
    GENERAL,
    /** A square matrix that is used through its transpose. */
    TRANSPOSED,
    HALF_RANK,
    POSITIVE_DEFINITE,
    /** A vector of positive numbers. */
    VECTOR,
    /** Such a vector, used as a diagonal matrix. */
    DIAGONAL
  }

  static Input matrix(DType dtype, int rows, int cols, long seed) {
    return new Input(Form.GENERAL, dtype, rows, cols, seed);
  }

  static Input square(Form form, int n) {
    return new Input(form, DType.F64, n, form == Form.DIAGONAL ? 1 : n, 1);
  }

  static Input vector(DType dtype, int length, long seed) {
    return new Input(Form.VECTOR, dtype, length, 1, seed);
  }

  Input transpose() {
    return new Input(Form.TRANSPOSED, dtype, rows, cols, seed);
  }

  private boolean isVector() {
    return form == Form.VECTOR || form == Form.DIAGONAL;
  }

  boolean isTransposed() {
    return form == Form.TRANSPOSED;
  }

  /** Returns the stored entries, row after row, complex ones interleaved. */
  double[] values() {
    SplittableRandom random = new SplittableRandom(seed);
    double[] values = new double[rows * cols * (dtype == DType.C128 ? 2 : 1)];
    for (int k = 0; k < values.length; k++) {
      double value = isVector() ? random.nextDouble(1, 2) : random.nextDouble(-1, 1);
      values[k] = dtype == DType.F32 ? (float) value : value;
    }
    if (form == Form.HALF_RANK) {
      mixLowerRowsFromUpper(values, random);
    } else if (form == Form.POSITIVE_DEFINITE) {
      makeSymmetricAndDominant(values);
    }
    return values;
  }

  float[] floats() {
    double[] values = values();
    float[] floats = new float[values.length];
    for (int k = 0; k < floats.length; k++) {
      floats[k] = (float) values[k];
    }
    return floats;
  }

  /** Returns the operand for upload. Truth values are all false, so a search reads them all. */
  HostArray host() {
    int[] shape = isVector() ? new int[] {rows} : new int[] {rows, cols};
    return switch (dtype) {
      case BOOL -> HostArray.zeros(dtype, shape);
      case F32 -> HostArray.wrap(dtype, MemorySegment.ofArray(floats()), shape);
      default -> HostArray.wrap(dtype, MemorySegment.ofArray(values()), shape);
    };
  }

  private void mixLowerRowsFromUpper(double[] values, SplittableRandom random) {
    int rank = rows / 2;
    Arrays.fill(values, rank * cols, values.length, 0);
    for (int i = rank; i < rows; i++) {
      for (int k = 0; k < rank; k++) {
        double weight = random.nextDouble(-1, 1) / Math.sqrt(rank);
        for (int j = 0; j < cols; j++) {
          values[i * cols + j] += weight * values[k * cols + j];
        }
      }
    }
  }

  private void makeSymmetricAndDominant(double[] values) {
    for (int i = 0; i < rows; i++) {
      values[i * cols + i] += rows;
      for (int j = 0; j < i; j++) {
        values[j * cols + i] = values[i * cols + j];
      }
    }
  }
}
