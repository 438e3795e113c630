package org.tornadolinalg.internal.jvm.spectral;

/** Householder's reduction {@code A = left·B·rightᴴ} of a square matrix to a real band B. */
final class Reduction {
  final double[] diagonal;

  /** Entry i joins rows or columns i and i + 1. The last is 0. */
  final double[] offDiagonal;

  final Reflectors left;
  final Reflectors right;

  private Reduction(int order, Reflectors left, Reflectors right) {
    this.diagonal = new double[order];
    this.offDiagonal = new double[order];
    this.left = left;
    this.right = right;
  }

  /** Reduces A to upper bidiagonal form, and keeps the reflectors in its place. */
  static Reduction toBidiagonal(Runner runner, View a) {
    int n = a.rows();
    Reduction result = new Reduction(n, new Reflectors(a, 0), new Reflectors(a.adjoint(), 1));
    long mark = runner.scratch.mark();
    DeferredMatrix rest = new DeferredMatrix(runner, a);
    for (int j = 0; j < n; j++) {
      View u = rest.nextLeft(0, j);
      rest.readColumn(j, u);
      result.diagonal[j] = result.left.add(j, u, result.right);
      if (j == n - 1) {
        break;
      }
      rest.multiplyAdjoint(u, rest.nextRight(0, j + 1));
      rest.subtractNext();

      View v = rest.nextRight(0, j + 1);
      rest.readRow(j, v);
      result.offDiagonal[j] = result.right.add(j, v, result.left);
      rest.multiply(v, rest.nextLeft(0, j + 1));
      rest.subtractNext();
      rest.flushIfFull(j + 1);
    }
    runner.scratch.release(mark);
    return result;
  }

  /** Reduces a Hermitian A to tridiagonal form, and keeps the reflectors in its place. */
  static Reduction toTridiagonal(Runner runner, View a) {
    int n = a.rows();
    Reflectors reflectors = new Reflectors(a, 1);
    Reduction result = new Reduction(n, reflectors, reflectors);
    long mark = runner.scratch.mark();
    DeferredMatrix rest = new DeferredMatrix(runner, a);
    for (int j = 0; j < n; j++) {
      View column = rest.nextLeft(0, j);
      rest.readColumn(j, column);
      result.diagonal[j] = column.real(0, 0);
      if (j == n - 1) {
        break;
      }
      // H·A·H = A − v·wᴴ − w·vᴴ, where w = A·v − ½(vᴴ·A·v)·v.
      View v = rest.nextLeft(0, j + 1);
      View w = rest.nextRight(0, j + 1);
      result.offDiagonal[j] = reflectors.add(j, v, reflectors);
      rest.multiplyAdjoint(v, w);
      removeHalfProjection(v, w);
      rest.nextLeft(1, j + 1).copyFrom(w);
      rest.nextRight(1, j + 1).copyFrom(v);
      rest.subtractNext();
      rest.subtractNext();
      rest.flushIfFull(j + 1);
    }
    runner.scratch.release(mark);
    return result;
  }

  /** Subtracts {@code ½(vᴴ·w)·v} from w. The product is real, so complex parts need no pairing. */
  private static void removeHalfProjection(View v, View w) {
    int length = v.rows() * v.width();
    long vStart = v.index(0, 0);
    long wStart = w.index(0, 0);
    double product = 0;
    for (int i = 0; i < length; i++) {
      product += v.get(vStart + i) * w.get(wStart + i);
    }
    for (int i = 0; i < length; i++) {
      w.put(wStart + i, w.get(wStart + i) - 0.5 * product * v.get(vStart + i));
    }
  }
}
