package org.tornadolinalg.internal.ops.iterative;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.tornadolinalg.Complex;
import org.tornadolinalg.InvalidArgumentException;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Lanczos with full reorthogonalisation and the thick restart of Wu and Simon.
 *
 * <p>One Krylov space holds one vector of each eigenspace, so it misses the copies of a repeated
 * eigenvalue. The pairs that it gives are therefore locked, and new searches run orthogonal to them
 * until one finds nothing better.
 */
public final class Lanczos {
  /** The vectors that a search has beyond those that are wanted. */
  private static final int SPARE_VECTORS = 20;

  private final Run run;
  private final Problem problem;
  private final boolean largest;
  private final Basis basis;
  private final int capacity;

  /** The values of the first columns of the basis. */
  private final double[] values;

  /** A lower bound of the operator's norm, which grows towards it. */
  private double scale;

  private double residual = 1;

  private Lanczos(Run run, int count, boolean largest, long seed) {
    this.run = run;
    this.largest = largest;
    problem = run.problem;
    capacity = (int) Math.min(problem.size(), 2L * count + SPARE_VECTORS);
    basis = new Basis(run, capacity + 1, seed);
    values = new double[count];
  }

  /** Finds from 0 to {@code size} pairs at one end of the spectrum. */
  public static Lanczos find(Run run, int count, boolean largest, long seed) {
    Lanczos lanczos = new Lanczos(run, count, largest, seed);
    if (count > 0) {
      System.arraycopy(lanczos.search(0, count), 0, lanczos.values, 0, count);
    }
    boolean mayHaveMissed = count > 1 && count < run.problem.size();
    while (mayHaveMissed) {
      mayHaveMissed = lanczos.replaceWorst();
    }
    return lanczos;
  }

  /** Returns a new vector of the eigenvalues, ascending. The lock must be held. */
  public Strided values() {
    return basis.upload(ascending().stream().mapToDouble(pair -> values[pair]).toArray());
  }

  /** Returns a new matrix of the eigenvectors, in the values' order. The lock must be held. */
  public Strided vectors() {
    Strided vectors =
        problem.engine().matrixByColumns(problem.dtype(), problem.size(), values.length);
    List<Integer> order = ascending();
    for (int j = 0; j < values.length; j++) {
      Copies.write(basis.column(order.get(j)), vectors.column(j));
    }
    return vectors;
  }

  private List<Integer> ascending() {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(pair -> values[pair]))
        .toList();
  }

  /** Searches beside the locked pairs, and returns whether that has improved them. */
  private boolean replaceWorst() {
    int worst = largest ? ascending().getFirst() : ascending().getLast();
    double found = search(values.length, 1)[0];
    double gain = largest ? found - values[worst] : values[worst] - found;
    if (gain <= Math.max(problem.tolerance(), problem.dtype().epsilon()) * scale) {
      return false;
    }
    values[worst] = found;
    basis.move(values.length, worst);
    return true;
  }

  /**
   * Returns the wanted values of the operator on the complement of the locked columns, and leaves
   * their vectors in the next columns.
   */
  private double[] search(int locked, int wanted) {
    int room = capacity - locked;
    double[][] projection = new double[room + 1][room + 1];
    basis.randomize(locked);
    int size = 0;
    while (true) {
      run.beginIteration();
      double coupling = extend(locked, size, projection);
      size++;
      // The small problem costs size³, so a large one is solved only now and then.
      boolean due = size == room || coupling == 0 || size % (1 + size / 16) == 0;
      if (size >= wanted && due) {
        RitzPairs pairs = new RitzPairs(projection, size, largest);
        measure(pairs, wanted, coupling);
        if (residual <= problem.tolerance()) {
          run.report(residual);
          basis.rotate(locked, pairs, wanted);
          return IntStream.range(0, wanted).mapToDouble(pairs::value).toArray();
        }
        if (size == room) {
          size = restart(locked, pairs, (wanted + room) / 2, coupling, projection);
        }
      } else if (coupling == 0) {
        basis.randomize(locked + size);
      }
      run.report(residual);
    }
  }

  /**
   * Adds the image of the newest vector to the basis and the projection. Returns the size of its
   * new part, which is 0 if the basis spans an invariant subspace.
   */
  private double extend(int locked, int newest, double[][] projection) {
    int next = locked + newest + 1;
    run.apply(basis.column(next - 1), basis.column(next));
    Basis.Expansion image = basis.orthogonalize(next);
    double length = image.remainder();
    for (Complex part : image.parts()) {
      length = Math.hypot(length, part.abs());
    }
    scale = Math.max(scale, run.finite(length));
    projection[newest][newest] = image.parts()[next - 1].real();
    for (int i = 0; i <= newest; i++) {
      checkSymmetry(image.parts()[locked + i], projection[i][newest]);
    }
    if (next == problem.size() || image.remainder() <= 4 * problem.dtype().epsilon() * scale) {
      return 0;
    }
    basis.normalize(next, image.remainder());
    projection[newest][newest + 1] = image.remainder();
    projection[newest + 1][newest] = image.remainder();
    return image.remainder();
  }

  /** The bound leaves room for an operator that is itself computed only to the tolerance. */
  private void checkSymmetry(Complex entry, double mirrored) {
    double bound = Math.max(Math.cbrt(problem.dtype().epsilon()), 100 * problem.tolerance());
    if (Math.hypot(entry.real() - mirrored, entry.imag()) > bound * scale) {
      throw new InvalidArgumentException(
          "lanczos: the operator of size %d is not Hermitian (symmetric, when real); check its terms, or wrap a matrix with hermitian()"
              .formatted(problem.size()));
    }
  }

  private void measure(RitzPairs pairs, int wanted, double coupling) {
    scale = Math.max(scale, run.finite(pairs.radius()));
    residual = 0;
    for (int pair = 0; pair < wanted && coupling > 0; pair++) {
      residual = Math.max(residual, Math.abs(pairs.lastCoefficient(pair)) * (coupling / scale));
    }
  }

  /** Shrinks a full basis to its best Ritz vectors and its newest vector. Returns {@code kept}. */
  private int restart(
      int locked, RitzPairs pairs, int kept, double coupling, double[][] projection) {
    basis.rotate(locked, pairs, kept);
    basis.move(capacity, locked + kept);
    for (double[] row : projection) {
      Arrays.fill(row, 0);
    }
    for (int pair = 0; pair < kept; pair++) {
      projection[pair][pair] = pairs.value(pair);
      projection[pair][kept] = coupling * pairs.lastCoefficient(pair);
      projection[kept][pair] = projection[pair][kept];
    }
    return kept;
  }
}
