package org.tornadolinalg.internal.jvm.spectral;

import java.util.Arrays;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.Column;
import org.tornadolinalg.internal.jvm.simd.ColumnProducts;

/**
 * A unitary matrix {@code Q = H₀·H₁·…·D}, built one reflector at a time.
 *
 * <p>Each {@code H = I − v·vᴴ} has {@code ‖v‖² = 2}, or v = 0, so it is Hermitian and needs no
 * scalar beside v. Such a reflector leaves a complex number on the band; the diagonal D collects
 * the phases that make the band real and not negative.
 */
final class Reflectors {
  private final Block vectors;
  private final int shift;
  private final double[] phases;

  /**
   * What became of a column x.
   *
   * @param norm the magnitude of the band entry
   * @param scale the reflector's vector is x times this, with a number added to its first entry
   */
  record Made(double norm, double scale, double addedReal, double addedImaginary) {}

  /** Keeps vector j in column j of {@code vectors}, from row {@code j + shift} down. */
  Reflectors(Block vectors, int shift) {
    this.vectors = vectors;
    this.shift = shift;
    this.phases = new double[2 * vectors.rows()];
    phases[0] = 1;
  }

  /**
   * Adds reflector j, which maps x from row {@code j + shift} on to a multiple of its first axis,
   * and overwrites x with its vector, sealed. The band entry so made joins that row of this matrix
   * to row j of {@code partner}, whose phase is already fixed.
   */
  Made add(ColumnProducts products, int j, Column x, Reflectors partner) {
    int top = j + shift;
    double tailSquare =
        sumOfSquares(x.numbers, (top + 1) * x.parts, (vectors.rows() - top - 1) * x.parts);
    // Magnified, a subnormal head still gives a phase of modulus 1.
    double real = x.real(top);
    double imaginary = x.imaginary(top);
    double zoom = real * real + imaginary * imaginary < 0x1p-900 ? 0x1p600 : 1;
    real *= zoom;
    imaginary *= zoom;
    double zoomed = x.parts == 2 ? Math.sqrt(real * real + imaginary * imaginary) : Math.abs(real);
    double head = zoomed / zoom;
    double cos = zoomed == 0 ? 1 : real / zoomed;
    double sin = zoomed == 0 ? 0 : imaginary / zoomed;
    Made made;
    // Less than this is nothing beside a matrix of norm 1, and its products would underflow.
    if (tailSquare < (vectors.isSingle() ? 0x1p-160 : 0x1p-900)) {
      made = new Made(head, 0, 0, 0);
      x.clear();
      setPhase(j, cos, sin, partner);
    } else {
      double norm = Math.sqrt(head * head + tailSquare);
      double scale = 1 / Math.sqrt(norm * (norm + head));
      made = new Made(norm, scale, cos * norm * scale, sin * norm * scale);
      for (int i = (top + 1) * x.parts; i < vectors.rows() * x.parts; i++) {
        x.numbers.set(i, x.numbers.get(i) * scale);
      }
      x.set(top, cos * (norm + head) * scale, sin * (norm + head) * scale);
      setPhase(j, -cos, -sin, partner);
    }
    x.seal(top);
    products.store(x, top, vectors.column(j));
    return made;
  }

  /**
   * Sums pairwise: equal terms all round the same way, and Q is only as unitary as this is exact.
   */
  private static double sumOfSquares(Numbers x, int from, int count) {
    if (count > 32) {
      int half = count / 2;
      return sumOfSquares(x, from, half) + sumOfSquares(x, from + half, count - half);
    }
    double even = count % 2 == 0 ? 0 : x.get(from + count - 1) * x.get(from + count - 1);
    double odd = 0;
    for (int i = from; i < from + count - 1; i += 2) {
      even += x.get(i) * x.get(i);
      odd += x.get(i + 1) * x.get(i + 1);
    }
    return even + odd;
  }

  private void setPhase(int j, double cos, double sin, Reflectors partner) {
    double real = cos * partner.phases[2 * j] - sin * partner.phases[2 * j + 1];
    double imaginary = sin * partner.phases[2 * j] + cos * partner.phases[2 * j + 1];
    // One Newton step towards modulus 1 keeps the chain of products from drifting.
    double correction = 1.5 - 0.5 * (real * real + imaginary * imaginary);
    phases[2 * (j + shift)] = real * correction;
    phases[2 * (j + shift) + 1] = imaginary * correction;
  }

  /**
   * Returns what applies the reflectors. The last acts on one row, so it is always the identity.
   */
  BackTransform open(Runner runner) {
    int n = vectors.rows();
    return new BackTransform(
        runner, vectors.part(shift, 0, n - shift, Math.max(0, n - shift - 1)), n);
  }

  /** Sets column j of the target to D times column {@code order[first + j]} of a real basis. */
  void applyPhases(Runner runner, Block basis, int[] order, int first, Block target) {
    ColumnProducts products = runner.primitives().columnProducts(basis);
    Column real = new Column(basis);
    Column phased = new Column(target);
    double[] factors = new double[target.rows() * target.parts()];
    Arrays.setAll(factors, i -> phases[i * 2 / target.parts()]);
    for (int j = 0; j < target.cols(); j++) {
      products.load(basis.column(order[first + j]), 0, real);
      if (target.parts() == 1) {
        real.numbers.multiply(factors);
      }
      for (int i = 0; target.parts() == 2 && i < factors.length; i++) {
        phased.numbers.set(i, real.numbers.get(i >> 1) * factors[i]);
      }
      products.store(target.parts() == 1 ? real : phased, 0, target.column(j));
    }
  }
}
