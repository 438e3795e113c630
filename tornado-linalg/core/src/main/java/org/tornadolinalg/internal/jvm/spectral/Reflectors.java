package org.tornadolinalg.internal.jvm.spectral;

/**
 * A unitary matrix {@code Q = H₀·H₁·…·D}, built one reflector at a time.
 *
 * <p>Each {@code H = I − v·vᴴ} has {@code ‖v‖² = 2}, or v = 0, so it is Hermitian and needs no
 * scalar beside v. Such a reflector leaves a complex number on the band; the diagonal D collects
 * the phases that make the band real and not negative.
 */
final class Reflectors {
  /**
   * A sum of squares below this is nothing beside a matrix of norm 1, and is close to underflow.
   */
  private static final double NEGLIGIBLE_SQUARE = 0x1p-900;

  private static final int BLOCK = 48;

  /** Up to this order, reflectors are applied one at a time. */
  private static final int UNBLOCKED_ORDER = 20;

  private final View vectors;
  private final int shift;
  private final double[] phases;

  /** Keeps vector j in column j of {@code vectors}, from row {@code j + shift} down. */
  Reflectors(View vectors, int shift) {
    this.vectors = vectors;
    this.shift = shift;
    this.phases = new double[2 * vectors.rows()];
    phases[0] = 1;
  }

  /**
   * Adds reflector j, which maps the contiguous column x to a multiple of its first axis, and
   * overwrites x with its vector. The band entry so made joins row {@code j + shift} of this matrix
   * to row j of {@code partner}, whose phase is already fixed.
   *
   * @return the magnitude of the band entry
   */
  double add(int j, View x, Reflectors partner) {
    long tail = x.index(1, 0);
    int length = (x.rows() - 1) * x.width();
    double tailSquare = sumOfSquares(x, tail, length);

    // Magnified, a subnormal head still gives a phase of modulus 1.
    double real = x.real(0, 0);
    double imaginary = x.imaginary(0, 0);
    double zoom = real * real + imaginary * imaginary < NEGLIGIBLE_SQUARE ? 0x1p600 : 1;
    real *= zoom;
    imaginary *= zoom;
    double zoomed = x.complex() ? Math.sqrt(real * real + imaginary * imaginary) : Math.abs(real);
    double head = zoomed / zoom;
    double cos = zoomed == 0 ? 1 : real / zoomed;
    double sin = zoomed == 0 ? 0 : imaginary / zoomed;

    double norm;
    if (tailSquare < NEGLIGIBLE_SQUARE) {
      norm = head;
      x.clear();
      setPhase(j, cos, sin, partner);
    } else {
      norm = Math.sqrt(head * head + tailSquare);
      double scale = 1 / Math.sqrt(norm * (norm + head));
      for (int i = 0; i < length; i++) {
        x.put(tail + i, x.get(tail + i) * scale);
      }
      double first = (norm + head) * scale;
      x.set(0, 0, cos * first, sin * first);
      setPhase(j, -cos, -sin, partner);
    }
    vectors.column(j + shift, j).copyFrom(x);
    return norm;
  }

  /**
   * Sums pairwise: equal terms all round the same way, and Q is only as unitary as this is exact.
   */
  private static double sumOfSquares(View x, long from, int count) {
    if (count > 16) {
      int half = count / 2;
      return sumOfSquares(x, from, half) + sumOfSquares(x, from + half, count - half);
    }
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += x.get(from + i) * x.get(from + i);
    }
    return sum;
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
  void transform(Runner runner, View basis, int[] order, int first, View target) {
    int n = target.rows();
    for (int j = 0; j < target.cols(); j++) {
      long column = basis.index(0, order[first + j]);
      for (int i = 0; i < n; i++) {
        double entry = basis.get(column + i);
        target.set(i, j, entry * phases[2 * i], entry * phases[2 * i + 1]);
      }
    }
    // The last reflector acts on one row, so it is always the identity.
    int count = n - shift - 1;
    long mark = runner.scratch.mark();
    if (n <= UNBLOCKED_ORDER) {
      applySingly(runner, count, target);
    } else {
      applyBlocked(runner, count, target);
    }
    runner.scratch.release(mark);
  }

  /** Returns the most that {@link #transform} takes. */
  static long scratchBytes(int n, boolean complex) {
    int block = Math.clamp(n / 4, 1, BLOCK);
    return 3 * Scratch.bytes(n, block, complex) + 2 * Scratch.bytes(block, block, complex);
  }

  private void applySingly(Runner runner, int count, View target) {
    View weights = runner.scratch.zeros(1, target.cols(), target.complex());
    for (int j = count - 1; j >= 0; j--) {
      View v = vectors.column(j + shift, j);
      View rows = target.block(j + shift, 0, v.rows(), target.cols());
      runner.multiply(v.adjoint(), rows, weights);
      runner.subtractProduct(v, weights, rows);
    }
  }

  /** Applies each run of reflectors as {@code I − V·T·Vᴴ}. */
  private void applyBlocked(Runner runner, int count, View target) {
    int n = target.rows();
    int block = Math.min(BLOCK, n / 4);
    View panel = runner.scratch.zeros(n, block, target.complex());
    View coupledPanel = runner.scratch.zeros(n, block, target.complex());
    View weightPanel = runner.scratch.zeros(block, target.cols(), target.complex());
    for (int first = (count - 1) / block * block; first >= 0; first -= block) {
      Runner.checkInterrupt();
      int size = Math.min(block, count - first);
      int top = first + shift;
      View v = panel.block(0, 0, n - top, size);
      for (int j = 0; j < size; j++) {
        v.column(j, j).copyFrom(vectors.column(top + j, first + j));
      }
      View coupled = coupledPanel.block(0, 0, n - top, size);
      View weights = weightPanel.block(0, 0, size, target.cols());
      View rows = target.block(top, 0, n - top, target.cols());
      long mark = runner.scratch.mark();
      runner.multiply(v, coupling(runner, v), coupled);
      runner.scratch.release(mark);
      runner.multiply(v.adjoint(), rows, weights);
      runner.subtractProduct(coupled, weights, rows);
    }
  }

  /** Returns T, the inverse of the unit upper triangle of {@code Vᴴ·V}. */
  private static View coupling(Runner runner, View v) {
    int size = v.cols();
    View gram = runner.scratch.zeros(size, size, v.complex());
    runner.multiply(v.adjoint(), v, gram);
    View inverse = runner.scratch.zeros(size, size, v.complex());
    for (int j = 0; j < size; j++) {
      runner.subtractProduct(
          inverse.block(0, 0, j, j), gram.block(0, j, j, 1), inverse.block(0, j, j, 1));
      inverse.set(j, j, 1, 0);
    }
    return inverse;
  }
}
