package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.internal.jvm.loops.Numbers;

/**
 * A vector on the heap, beside the columns of a matrix in native memory. A complex one has a second
 * half, which {@link ColumnProducts} uses so that real loops serve.
 */
public final class Column {
  public final Numbers numbers;
  public final int parts;

  /** The numbers in a half. */
  final int size;

  public Column(Block model) {
    parts = model.parts();
    size = model.rows() * parts;
    numbers = new Numbers(model.isSingle(), size * parts);
  }

  public double real(int i) {
    return numbers.get(i * parts);
  }

  public double imaginary(int i) {
    return parts == 2 ? numbers.get(2 * i + 1) : 0;
  }

  /** A real vector ignores the imaginary part. */
  public void set(int i, double real, double imaginary) {
    numbers.set(i * parts, real);
    if (parts == 2) {
      numbers.set(2 * i + 1, imaginary);
    }
  }

  public void clear() {
    numbers.fill(0, size * parts, 0);
  }

  /** Makes the entries before {@code from} zero, and the vector ready to be multiplied. */
  public void seal(int from) {
    numbers.fill(0, from * parts, 0);
    if (parts == 2) {
      numbers.fill(size, 2 * from, 0);
      numbers.timesI(2 * from, size + 2 * from, size - 2 * from);
    }
  }
}
