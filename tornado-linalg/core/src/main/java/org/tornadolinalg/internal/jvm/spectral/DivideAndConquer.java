package org.tornadolinalg.internal.jvm.spectral;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.simd.Block;

/**
 * Finds the values and vectors of a real band matrix by solving its halves and merging them through
 * a secular equation. The values replace the diagonal, unsorted.
 */
final class DivideAndConquer {
  /** Up to this order, QR iteration is faster. */
  private static final int LEAF = 20;

  /** The largest entry that deflation may drop, relative to the merged matrix. */
  private static final double DEFLATION = 2 * 0x1p-52;

  private static final int PANEL_ROWS = 256;

  /** Larger blocks could differ much in their work, and share it well enough. */
  private static final int LARGEST_TASK = 400;

  private final Runner runner;
  private final double[] d;
  private final double[] e;

  /** A block: once its halves are solved, if it has any, the last step solves it. */
  private record Node(int size, List<Node> halves, BooleanSupplier last) {
    boolean solve() {
      for (Node half : halves) {
        if (!half.solve()) {
          return false;
        }
      }
      return last.getAsBoolean();
    }
  }

  /** Makes the basis of a merge. */
  @FunctionalInterface
  private interface Halves {
    Basis of(int from, int middle, int to);
  }

  /** What merges work in. Blocks that are apart use parts that are apart. */
  private record Room(Block factor, Block panel) {
    SplitBasis split(Block vectors, int from, int size, int cols, int split) {
      return new SplitBasis(
          vectors.part(from, from, cols, cols),
          split,
          factor.part(from, from, size, size),
          panel.columnRange(from, from + size));
    }
  }

  DivideAndConquer(Runner runner, double[] d, double[] e) {
    this.runner = runner;
    this.d = d;
    this.e = e;
  }

  static long scratchBytes(DType dtype, int n) {
    return Scratch.bytes(dtype, Math.min(PANEL_ROWS, n / 2 + 1), n);
  }

  /**
   * Takes a workspace stored by columns whose memory can hold a real square of the band's order.
   */
  private Room room(Block scratch) {
    int n = d.length;
    DType real = scratch.dtype().realType();
    return new Room(
        new Block(scratch.data(), real, 0, n, n, 1, scratch.colStride(), false),
        runner.scratch().matrix(real, Math.min(PANEL_ROWS, n / 2 + 1), n));
  }

  /** Finds the eigenvalues of the tridiagonal matrix; false at a cap. */
  boolean eigenvalues() {
    double[][] edges = new double[2][d.length];
    BiPredicate<Integer, Integer> leaf =
        (from, to) -> {
          LeafBasis basis = LeafBasis.edges(from, to - from);
          boolean converged = new QrIteration(d, e, null, basis).tridiagonal(from, to);
          basis.writeTo(edges);
          return converged;
        };
    Halves halves = (from, middle, to) -> new EdgeBasis(edges, from, middle, to);
    return conquer(List.of(divideTridiagonal(0, d.length, leaf, halves)));
  }

  /** Turns the identity into its eigenvectors too. */
  boolean eigenvectors(Block vectors, Block scratch) {
    Room room = room(scratch);
    BiPredicate<Integer, Integer> leaf =
        (from, to) -> {
          LeafBasis basis = new LeafBasis(from, to - from);
          boolean converged = new QrIteration(d, e, null, basis).tridiagonal(from, to);
          basis.writeTo(vectors);
          return converged;
        };
    Halves halves =
        (from, middle, to) -> room.split(vectors, from, to - from, to - from, middle - from);
    return conquer(List.of(divideTridiagonal(0, d.length, leaf, halves)));
  }

  /** Turns two identities into the singular vectors of the bidiagonal matrix; false at a cap. */
  boolean singularVectors(Block u, Block v, Block scratch) {
    Room room = room(scratch);
    List<Node> blocks = new ArrayList<>();
    // A merge blurs zero and tiny values, so blocks that are already apart are never merged.
    int from = 0;
    for (int to = 1; to <= d.length; to++) {
      if (e[to - 1] == 0) {
        blocks.add(divideBidiagonal(from, to, false, u, v, room));
        from = to;
      }
    }
    return conquer(blocks);
  }

  /** Small blocks are each one worker's, and all workers share the merges above them. */
  private boolean conquer(List<Node> blocks) {
    List<Node> small = new ArrayList<>();
    List<Node> large = new ArrayList<>();
    int most = Math.min(LARGEST_TASK, Math.ceilDiv(d.length, runner.workers().count()));
    blocks.forEach(block -> sort(block, most, small, large));
    AtomicBoolean converged = new AtomicBoolean(true);
    runner.forEach(small.size(), i -> converged.compareAndSet(true, small.get(i).solve()));
    return converged.get() && large.stream().allMatch(block -> block.last.getAsBoolean());
  }

  private static void sort(Node block, int most, List<Node> small, List<Node> large) {
    if (block.size <= most || block.halves.isEmpty()) {
      small.add(block);
    } else {
      block.halves.forEach(half -> sort(half, most, small, large));
      large.add(block);
    }
  }

  private Node divideTridiagonal(
      int from, int to, BiPredicate<Integer, Integer> leaf, Halves halves) {
    int size = to - from;
    if (size <= LEAF) {
      return new Node(size, List.of(), () -> leaf.test(from, to));
    }
    // T = diag(T₁, T₂) + ρ·w·wᵀ, where w is 1 in the two rows beside the cut; the reduction left
    // no negative entry there.
    int middle = from + size / 2;
    d[middle - 1] -= e[middle - 1];
    d[middle] -= e[middle - 1];
    return new Node(
        size,
        List.of(
            divideTridiagonal(from, middle, leaf, halves),
            divideTridiagonal(middle, to, leaf, halves)),
        () -> mergeTridiagonal(from, middle, to, halves.of(from, middle, to)));
  }

  private boolean mergeTridiagonal(int from, int middle, int to, Basis basis) {
    double rho = e[middle - 1];
    double unit = unit(from, to, rho);
    double[] z = basis.boundary(1, 1);
    return merge(from, to, unit, z, rho / unit, Deflation.NO_ANCHOR, List.of(basis));
  }

  /** Takes a range of rows; a {@code wide} one has one more column, left as its null vector. */
  private Node divideBidiagonal(int from, int to, boolean wide, Block u, Block v, Room room) {
    int size = to - from;
    if (size <= LEAF) {
      return new Node(
          size,
          List.of(),
          () -> {
            LeafBasis left = new LeafBasis(from, size);
            LeafBasis right = new LeafBasis(from, wide ? size + 1 : size);
            boolean converged = new QrIteration(d, e, left, right).bidiagonal(from, to, wide);
            left.writeTo(u);
            right.writeTo(v);
            return converged;
          });
    }
    int middle = from + size / 2;
    return new Node(
        size,
        List.of(
            divideBidiagonal(from, middle, true, u, v, room),
            divideBidiagonal(middle + 1, to, wide, u, v, room)),
        () -> mergeBidiagonal(from, middle, to, wide, u, v, room));
  }

  /** In the bases of the rows above and below it, the middle row is z and the rest is diagonal. */
  private boolean mergeBidiagonal(
      int from, int middle, int to, boolean wide, Block u, Block v, Room room) {
    int size = to - from;
    int cols = wide ? size + 1 : size;
    int anchor = middle - from;
    SplitBasis left = room.split(u, from, size, size, anchor + 1);
    SplitBasis right = room.split(v, from, size, cols, anchor + 1);
    double unit = unit(from, to, e[middle]);
    double[] z = right.boundary(d[middle] / unit, e[middle] / unit);
    d[middle] = 0;
    if (wide) {
      Rotation rotation = Rotation.of(z[anchor], z[size]);
      right.rotate(anchor, size, rotation);
      z[anchor] = rotation.length();
    }
    return merge(from, to, unit, z, 1, anchor, List.of(right, left));
  }

  /** Returns a power of two near the largest of {@code coupling} and a range of the diagonal. */
  private double unit(int from, int to, double coupling) {
    double largest = Math.max(coupling, Double.MIN_NORMAL);
    for (int i = from; i < to; i++) {
      largest = Math.max(largest, Math.abs(d[i]));
    }
    return Math.scalb(1.0, Math.getExponent(largest));
  }

  /**
   * Diagonalises {@code diag(d) + ρ·z·zᵀ}, or, given an anchor, diag(d) with z for that row. Both z
   * and ρ belong to the matrix divided by {@code unit}. The right basis comes first.
   */
  private boolean merge(
      int from, int to, double unit, double[] z, double rho, int anchor, List<Basis> bases) {
    Runner.checkInterrupt();
    double[] scaled = new double[to - from];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = d[from + i] / unit;
    }
    Deflation deflation = new Deflation(scaled, z, anchor, DEFLATION / rho, 2 * DEFLATION, bases);
    double[] poles = deflation.gather(scaled);
    double[] weights = deflation.gather(z);
    int size = poles.length;
    boolean singular = anchor != Deflation.NO_ANCHOR;
    if (singular) {
      // The anchor's pole, 0, cannot be deflated: give it a weight, and keep the next pole off it.
      weights[0] = Math.copySign(Math.max(Math.abs(weights[0]), DEFLATION), weights[0]);
      if (size > 1) {
        poles[1] = Math.max(poles[1], DEFLATION);
      }
    }
    SecularEquation equation = new SecularEquation(poles, weights, rho, singular);
    if (!equation.solve(runner)) {
      return false;
    }
    for (int side = 0; side < bases.size(); side++) {
      bases.get(side).update(runner, deflation, equation, side == 1);
    }
    deflation.forEachMove((source, target) -> scaled[target] = scaled[source]);
    for (int i = 0; i < scaled.length; i++) {
      d[from + i] = unit * (i < size ? equation.value(i) : scaled[i]);
    }
    return true;
  }
}
