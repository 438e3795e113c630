package org.tornadolinalg.internal.jvm.loops;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A heap array of floats or of doubles, so that code which only moves numbers is written once.
 * Indices count numbers.
 *
 * <p>Arithmetic runs on these, not on segments: access to a segment is slow until it is compiled,
 * and slows down again once the JVM has seen several kinds of segment.
 */
public final class Numbers {
  public final boolean single;
  public float[] floats = {};
  public double[] doubles = {};

  /** The segment last copied from or to, and its {@link #view}. */
  private MemorySegment viewed = MemorySegment.NULL;

  private @Nullable Buffer view;

  public Numbers(boolean single, int length) {
    this.single = single;
    reserve(length);
  }

  /** Makes room for {@code length} numbers. The contents are lost if the array must grow. */
  public Numbers reserve(int length) {
    if (single && floats.length < length) {
      floats = new float[length];
    } else if (!single && doubles.length < length) {
      doubles = new double[length];
    }
    return this;
  }

  public int numberBytes() {
    return single ? Float.BYTES : Double.BYTES;
  }

  public MemorySegment segment() {
    return single ? MemorySegment.ofArray(floats) : MemorySegment.ofArray(doubles);
  }

  public double get(int at) {
    return single ? floats[at] : doubles[at];
  }

  public void set(int at, double value) {
    if (single) {
      floats[at] = (float) value;
    } else {
      doubles[at] = value;
    }
  }

  /** Adds up, in double, {@code count} numbers that lie {@code step} apart. */
  public double sum(int at, int step, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += get(at + i * step);
    }
    return sum;
  }

  /** As {@link #sum} of the neighbours in a {@link Precision#line}, in a shorter chain. */
  public double sumOfLine(int at) {
    if (single) {
      return (double) sumOfEight(floats, at) + sumOfEight(floats, at + 8);
    }
    double[] x = doubles;
    return ((x[at] + x[at + 1]) + (x[at + 2] + x[at + 3]))
        + ((x[at + 4] + x[at + 5]) + (x[at + 6] + x[at + 7]));
  }

  private static float sumOfEight(float[] x, int at) {
    return ((x[at] + x[at + 1]) + (x[at + 2] + x[at + 3]))
        + ((x[at + 4] + x[at + 5]) + (x[at + 6] + x[at + 7]));
  }

  /** Returns the position, among {@code count} numbers, of the first with the largest modulus. */
  public int largestOf(int at, int count) {
    int position = 0;
    double largest = 0;
    for (int i = 0; i < count; i++) {
      double size = Math.abs(get(at + i));
      if (size > largest) {
        position = i;
        largest = size;
      }
    }
    return position;
  }

  /** Returns whether the first numbers equal some others. The zeros are equal, and NaNs may be. */
  public boolean startsWith(Numbers other, int at, int count) {
    int first =
        single
            ? Arrays.mismatch(floats, 0, count, other.floats, at, at + count)
            : Arrays.mismatch(doubles, 0, count, other.doubles, at, at + count);
    for (int i = first; i >= 0 && i < count; i++) {
      if (get(i) != other.get(at + i)) {
        return false;
      }
    }
    return true;
  }

  public void copyTo(int from, Numbers target, int to, int count) {
    if (single) {
      System.arraycopy(floats, from, target.floats, to, count);
    } else {
      System.arraycopy(doubles, from, target.doubles, to, count);
    }
  }

  /** Copies numbers that lie {@code step} apart to places that lie {@code targetStep} apart. */
  public void copyTo(int from, int step, Numbers target, int to, int targetStep, int count) {
    for (int i = 0; i < count; i++) {
      target.set(to + i * targetStep, get(from + i * step));
    }
  }

  /** Exchanges two sets of numbers, which each lie {@code step} apart. */
  public void swap(int at, int other, int step, int count) {
    for (int i = 0; i < count * step; i += step) {
      double held = get(at + i);
      set(at + i, get(other + i));
      set(other + i, held);
    }
  }

  /** Adds up, in double, the products of two sets of numbers. */
  public double dot(int at, int step, Numbers other, int otherAt, int otherStep, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += get(at + i * step) * other.get(otherAt + i * otherStep);
    }
    return sum;
  }

  public void fill(int at, int count, double value) {
    if (single) {
      Arrays.fill(floats, at, at + count, (float) value);
    } else {
      Arrays.fill(doubles, at, at + count, value);
    }
  }

  public void read(MemorySegment source, long from, int at, int count) {
    Buffer numbers = view(source);
    if (numbers instanceof DoubleBuffer run) {
      run.get((int) from, doubles, at, count);
    } else if (numbers instanceof FloatBuffer run) {
      run.get((int) from, floats, at, count);
    } else if (single) {
      MemorySegment.copy(source, JAVA_FLOAT_UNALIGNED, from * Float.BYTES, floats, at, count);
    } else {
      MemorySegment.copy(source, JAVA_DOUBLE_UNALIGNED, from * Double.BYTES, doubles, at, count);
    }
  }

  public void write(MemorySegment target, long to, int at, int count) {
    Buffer numbers = view(target);
    if (numbers instanceof DoubleBuffer run) {
      run.put((int) to, doubles, at, count);
    } else if (numbers instanceof FloatBuffer run) {
      run.put((int) to, floats, at, count);
    } else if (single) {
      MemorySegment.copy(floats, at, target, JAVA_FLOAT_UNALIGNED, to * Float.BYTES, count);
    } else {
      MemorySegment.copy(doubles, at, target, JAVA_DOUBLE_UNALIGNED, to * Double.BYTES, count);
    }
  }

  /** Returns native memory as a NIO buffer, whose copies start far faster, if it fits in one. */
  @SuppressWarnings({
    "ReferenceEquality",
    "MemorySegmentReferenceEquality"
  }) // Equal segments may differ in size.
  private @Nullable Buffer view(MemorySegment memory) {
    if (memory != viewed) {
      if (!memory.isNative() || memory.byteSize() > Integer.MAX_VALUE - 8) {
        return null;
      }
      ByteBuffer bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
      view = single ? bytes.asFloatBuffer() : bytes.asDoubleBuffer();
      viewed = memory;
    }
    return view;
  }

  public void gather(MemorySegment source, long from, long stride, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      if (single) {
        floats[at + i * step] = source.getAtIndex(JAVA_FLOAT_UNALIGNED, from + i * stride);
      } else {
        doubles[at + i * step] = source.getAtIndex(JAVA_DOUBLE_UNALIGNED, from + i * stride);
      }
    }
  }

  public void scatter(MemorySegment target, long to, long stride, int at, int step, int count) {
    for (int i = 0; i < count; i++) {
      if (single) {
        target.setAtIndex(JAVA_FLOAT_UNALIGNED, to + i * stride, floats[at + i * step]);
      } else {
        target.setAtIndex(JAVA_DOUBLE_UNALIGNED, to + i * stride, doubles[at + i * step]);
      }
    }
  }

  /** Multiplies the first numbers, each by its own factor. */
  public void multiply(double[] factors) {
    for (int i = 0; i < factors.length; i++) {
      set(i, get(i) * factors[i]);
    }
  }

  /** Sets the first numbers to multiples of some values. */
  public void setScaled(double[] values, double factor) {
    for (int i = 0; i < values.length; i++) {
      set(i, values[i] * factor);
    }
  }

  /** Conjugates the complex values held in {@code count} numbers. */
  public void conjugate(int at, int count) {
    for (int i = at + 1; i < at + count; i += 2) {
      set(i, -get(i));
    }
  }

  /** Writes i times the complex values held in {@code count} numbers to another place. */
  public void timesI(int from, int to, int count) {
    for (int i = 0; i < count; i += 2) {
      double re = get(from + i);
      double im = get(from + i + 1);
      set(to + i, -im);
      set(to + i + 1, re);
    }
  }
}
