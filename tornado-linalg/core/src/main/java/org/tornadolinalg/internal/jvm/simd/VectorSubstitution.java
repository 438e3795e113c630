package org.tornadolinalg.internal.jvm.simd;

import org.jspecify.annotations.Nullable;
import org.tornadolinalg.internal.jvm.loops.AddFourRows;
import org.tornadolinalg.internal.jvm.loops.FoldFourRows;
import org.tornadolinalg.internal.jvm.loops.Numbers;
import org.tornadolinalg.internal.jvm.loops.Precision;

/**
 * Substitution for one right-hand side, which reads the triangle once, where it lies. Squares of
 * one cache line on the diagonal are solved an entry at a time, and the rest by four lines at a
 * time.
 */
final class VectorSubstitution {
  /** May change an entry of the right-hand side, once all earlier unknowns have left it. */
  @FunctionalInterface
  interface Steering {
    void steer(Column x, int i);
  }

  private final Workspace workspace;
  private final Precision loops;
  private final boolean byRows;

  /** The triangle or its transpose, whichever has contiguous rows. */
  private final Block lines;

  private final int n;
  private final int parts;
  private final boolean upper;
  private final boolean unitDiagonal;
  private final Numbers square;
  private final Numbers spare;

  /** Takes a triangle that has contiguous rows or columns, and ignores its conjugation. */
  VectorSubstitution(Workspace workspace, Block t, boolean upper, boolean unitDiagonal) {
    this.workspace = workspace;
    this.upper = upper;
    this.unitDiagonal = unitDiagonal;
    loops = workspace.loops;
    byRows = t.colStride() == 1;
    lines = (byRows ? t : t.transposed()).conjugatedIf(t.conjugate());
    n = t.rows();
    parts = t.parts();
    square = workspace.left.reserve(loops.line * loops.line);
    spare = workspace.result.reserve(4 * loops.line);
  }

  /** Overwrites a column, using {@code conj(T)·x = conj(T·conj(x))}. */
  static void solve(Workspace workspace, Block t, boolean upper, boolean unitDiagonal, Block b) {
    Column x = new Column(b);
    workspace.columnProducts().load(b.conjugatedIf(t.conjugate()), 0, x);
    new VectorSubstitution(workspace, t, upper, unitDiagonal).solve(x, null);
    if (t.conjugate() && x.parts == 2) {
      x.numbers.conjugate(0, x.size);
    }
    workspace.columnProducts().store(x, 0, b);
  }

  /** Takes a vector whose second half is zero, and leaves it so. */
  void solve(Column x, @Nullable Steering steering) {
    int step = loops.line / parts;
    Column factors = byRows && parts == 2 ? new Column(lines) : x;
    for (int done = 0; done < n; done += step) {
      int size = Math.min(step, n - done);
      int first = upper ? n - done - size : done;
      if (byRows && done > 0) {
        subtractSolved(x, factors, first, size, upper ? first + size : 0, done);
      }
      solveSquare(x, first, size, steering);
      if (!byRows && done + size < n) {
        subtractFromRest(x, first, size, upper ? 0 : first + size, n - done - size);
      }
      for (int i = first; byRows && parts == 2 && i < first + size; i++) {
        // The parts of a row times x are its real dot products with conj(x) and with i times that.
        factors.set(i, x.real(i), -x.imaginary(i));
        factors.set(n + i, x.imaginary(i), x.real(i));
      }
    }
  }

  private void subtractSolved(Column x, Column factors, int first, int size, int from, int count) {
    FoldFourRows.Form fold = loops.foldFourRows.fastest((long) size * count * parts);
    long pitch = (long) lines.rowStride() * parts;
    for (int next = first; next < first + size; next += 4) {
      int row = Math.min(next, n - 4);
      for (int part = 0; part < parts; part++) {
        spare.fill(0, 4 * loops.line, 0);
        fold.run(
            lines.data(),
            lines.index(row, from),
            pitch,
            factors.numbers,
            part * x.size + from * parts,
            spare,
            0,
            count * parts,
            1);
        for (int i = next; i < Math.min(next + 4, first + size); i++) {
          double sum = spare.sumOfLine((i - row) * loops.line);
          x.numbers.set(i * parts + part, x.numbers.get(i * parts + part) - sum);
        }
      }
    }
  }

  /** What the imaginary parts of the unknowns give waits in the second half of x. */
  private void subtractFromRest(Column x, int first, int size, int from, int count) {
    AddFourRows.Form add = loops.addFourRows.fastest((long) size * count * parts);
    long pitch = (long) lines.rowStride() * parts;
    for (int i = 0; i < size * parts; i++) {
      spare.set(i, -x.numbers.get(first * parts + i));
    }
    for (int part = 0; part < parts; part++) {
      add.run(
          spare,
          part,
          parts,
          lines.data(),
          lines.index(first, from),
          pitch,
          x.numbers,
          part * x.size + from * parts,
          count * parts,
          size / 4);
    }
  }

  private void solveSquare(Column x, int first, int size, @Nullable Steering steering) {
    workspace.load(lines, first, first, size, size, square, 0, loops.line);
    int down = byRows ? loops.line : parts;
    int across = byRows ? parts : loops.line;
    int direction = upper ? -1 : 1;
    int start = upper ? size - 1 : 0;
    for (int solved = 0; solved < size; solved++) {
      int i = start + solved * direction;
      int at = i * down + start * across;
      if (parts == 1) {
        double known =
            square.dot(at, direction * across, x.numbers, first + start, direction, solved);
        x.numbers.set(first + i, x.numbers.get(first + i) - known);
      } else {
        subtractComplex(x, first + i, first + start, direction, at, direction * across, solved);
      }
      if (steering != null) {
        steering.steer(x, first + i);
      }
      if (!unitDiagonal) {
        divide(x, first + i, i * (down + across));
      }
    }
  }

  private void subtractComplex(
      Column x, int i, int from, int direction, int at, int step, int count) {
    double re = x.real(i) - x.imaginary(n + i);
    double im = x.imaginary(i) + x.real(n + i);
    for (int k = 0; k < count; k++) {
      int j = from + k * direction;
      re -= square.get(at + k * step) * x.real(j) - square.get(at + k * step + 1) * x.imaginary(j);
      im -= square.get(at + k * step) * x.imaginary(j) + square.get(at + k * step + 1) * x.real(j);
    }
    x.set(i, re, im);
    x.set(n + i, 0, 0);
  }

  private void divide(Column x, int i, int diagonal) {
    double re = square.get(diagonal);
    double im = parts == 2 ? square.get(diagonal + 1) : 0;
    if (im == 0) {
      x.set(i, x.real(i) / re, parts == 2 ? x.imaginary(i) / re : 0);
    } else {
      Quotients.divideByComplex(loops, x.numbers, 2 * i, 2 * (n + i), 2, re, im);
      x.set(n + i, 0, 0);
    }
  }
}
