package org.tornadolinalg.internal.jvm.spectral;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.simd.Block;
import org.tornadolinalg.internal.jvm.simd.Column;
import org.tornadolinalg.internal.jvm.simd.ColumnProducts;
import org.tornadolinalg.internal.jvm.simd.JvmPrimitives;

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

  /** Sets column j of the target to Q times column {@code order[first + j]} of a real basis. */
  void transform(Runner runner, Block basis, int[] order, int first, Block target) {
    int n = target.rows();
    ColumnProducts products = runner.primitives().columnProducts(basis, 0);
    Column real = new Column(basis);
    Column phased = new Column(target);
    for (int j = 0; j < target.cols(); j++) {
      products.load(basis.column(order[first + j]), 0, real);
      for (int i = 0; i < n; i++) {
        phased.set(i, real.real(i) * phases[2 * i], real.real(i) * phases[2 * i + 1]);
      }
      products.store(phased, 0, target.column(j));
    }
    // The last reflector acts on one row, so it is always the identity.
    int count = n - shift - 1;
    int block = blockFor(n);
    for (int start = Math.floorDiv(count - 1, block) * block; start >= 0; start -= block) {
      Runner.checkInterrupt();
      long mark = runner.scratch().mark();
      applyBlock(runner, start, Math.min(block, count - start), target);
      runner.scratch().release(mark);
    }
  }

  /** Returns the most that {@link #transform} takes. */
  static long scratchBytes(DType dtype, int n) {
    int block = blockFor(n);
    return Scratch.bytes(dtype, n, block)
        + Scratch.bytes(dtype, block, n)
        + Scratch.bytes(dtype, block, block);
  }

  private static int blockFor(int n) {
    return n >= 1000 ? 96 : Math.clamp(n / 4, 1, 48);
  }

  /**
   * Applies {@code I − V·T·Vᴴ}, where T is the inverse of the unit upper triangle of {@code Vᴴ·V}.
   */
  private void applyBlock(Runner runner, int first, int size, Block target) {
    JvmPrimitives primitives = runner.primitives();
    int top = first + shift;
    int height = target.rows() - top;
    Block v = runner.scratch().matrix(target.dtype(), height, size);
    Block gram = runner.scratch().matrix(target.dtype(), size, size);
    Block weights = runner.scratch().matrix(target.dtype(), size, target.cols());
    primitives.transposingCopy(vectors.part(top, first, height, size), v);
    for (int j = 1; j < size; j++) {
      v.part(0, j, j, 1).clearColumns();
    }
    Block rows = target.part(top, 0, height, target.cols());
    primitives.gemm(1, v.adjoint(), v, 0, gram, false);
    primitives.gemm(1, v.adjoint(), rows, 0, weights, false);
    primitives.solveTriangular(gram, true, true, weights);
    primitives.gemm(-1, v, weights, 1, rows, false);
  }
}
