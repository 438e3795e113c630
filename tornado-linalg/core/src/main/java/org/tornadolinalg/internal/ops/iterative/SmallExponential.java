package org.tornadolinalg.internal.ops.iterative;

import java.util.Arrays;
import java.util.List;
import org.tornadolinalg.Complex;

/** The exponential of the small matrix that an operator is projected to, on the host. */
final class SmallExponential {
  /** For a norm of ½, the first term that is left out is below 10⁻¹⁹. */
  private static final int DEGREE = 16;

  private final int size;
  private final double[] real;
  private final double[] imag;

  private SmallExponential(int size) {
    this.size = size;
    real = new double[size * size];
    imag = new double[size * size];
  }

  /**
   * Returns the first column of {@code exp(t·H)}, by Taylor's series and squaring. It is not finite
   * if it overflows.
   *
   * @param columns all of H but its last column, which is 0; each ends where its zeros begin
   */
  static Complex[] firstColumn(List<Complex[]> columns, Complex t) {
    int size = columns.size() + 1;
    double norm = 0;
    for (Complex[] column : columns) {
      norm = Math.max(norm, Arrays.stream(column).mapToDouble(h -> h.times(t).abs()).sum());
    }
    int squarings = Math.max(0, Math.getExponent(norm) + 2);
    SmallExponential scaled = new SmallExponential(size);
    for (int j = 0; j < columns.size(); j++) {
      for (int i = 0; i < columns.get(j).length; i++) {
        Complex entry = columns.get(j)[i].times(t);
        scaled.real[i * size + j] = Math.scalb(entry.real(), -squarings);
        scaled.imag[i * size + j] = Math.scalb(entry.imag(), -squarings);
      }
    }
    SmallExponential power = new SmallExponential(size).plusIdentity();
    for (int term = DEGREE; term > 0; term--) {
      power = scaled.times(power, term).plusIdentity();
    }
    for (int done = 0; done < squarings; done++) {
      power = power.times(power, 1);
    }
    Complex[] result = new Complex[size];
    for (int i = 0; i < size; i++) {
      result[i] = Complex.of(power.real[i * size], power.imag[i * size]);
    }
    return result;
  }

  private SmallExponential plusIdentity() {
    for (int i = 0; i < size; i++) {
      real[i * size + i]++;
    }
    return this;
  }

  private SmallExponential times(SmallExponential other, int divisor) {
    SmallExponential result = new SmallExponential(size);
    for (int i = 0; i < size; i++) {
      for (int k = 0; k < size; k++) {
        double re = real[i * size + k] / divisor;
        double im = imag[i * size + k] / divisor;
        for (int j = 0; j < size; j++) {
          result.real[i * size + j] +=
              re * other.real[k * size + j] - im * other.imag[k * size + j];
          result.imag[i * size + j] +=
              re * other.imag[k * size + j] + im * other.real[k * size + j];
        }
      }
    }
    return result;
  }
}
