package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Block;
import org.tornadolinalg.internal.spi.Primitives;

/**
 * The primitives of the jvm device. They need no JVM flag, and use the Vector API if it is there,
 * from the moment that it has been compiled. Results have the same bits either way, on any number
 * of threads.
 *
 * <p>An instance owns scratch memory, so it takes one call at a time, made outside any task of its
 * workers.
 */
public final class JvmPrimitives implements Primitives {
  /** What even the smallest call costs, in multiply-adds. */
  private static final int COST_OF_A_CALL = 1000;

  private final Engine singles;
  private final Engine doubles;

  /** Makes primitives that run on {@code workers}. This starts no thread. */
  public JvmPrimitives(Workers workers) {
    this(workers, Precision.SINGLE, Precision.DOUBLE);
  }

  JvmPrimitives(Workers workers, Precision singlePrecision, Precision doublePrecision) {
    singles = new Engine(new Team(singlePrecision, workers));
    doubles = new Engine(new Team(doublePrecision, workers));
  }

  /** Returns whether this JVM offers the Vector API, and can compile it to something of use. */
  public static boolean vectorApiAvailable() {
    return VectorApi.available();
  }

  /** Says that the Vector API is in use and at which width, or why not and which flag to add. */
  public static String vectorApiStatus() {
    return VectorApi.status();
  }

  /**
   * Has the vector routines for a type compiled now, and waits. Otherwise that happens in the
   * background, once enough work has been seen. Returns at once without the Vector API.
   */
  public void warmUp(DType dtype) {
    if (dtype.isFloating()) {
      engine(dtype, 0).team.precision.awaitWarmUp();
    }
  }

  /** Has the innermost loop compiled ahead of some work, while the JIT has nothing else to do. */
  public void expectProducts(DType dtype, long multiplyAdds) {
    engine(dtype, 0).team.precision.prime(multiplyAdds);
  }

  /** {@inheritDoc} Here, what lies above the diagonal is left as it is. */
  @Override
  public void gemm(double alpha, Block a, Block b, double beta, Block c, boolean lowerOnly) {
    Team team = engine(c.dtype(), Gemm.work(a, c)).team;
    Gemm.multiply(team, 0, alpha, a, b, beta, c, lowerOnly ? Part.LOWER : Part.ALL);
  }

  /** As {@link #gemm(double, Block, Block, double, Block, boolean)}, but blocks may be empty. */
  public void gemm(
      double alpha, HeapBlock a, HeapBlock b, double beta, HeapBlock c, boolean lowerOnly) {
    if (c.rows() == 0 || c.cols() == 0) {
      return;
    }
    if (a.cols() > 0) {
      gemm(alpha, a.toBlock(), b.toBlock(), beta, c.toBlock(), lowerOnly);
      return;
    }
    // An empty sum is the product of a column and a row of zeros.
    double[] zero = new double[2];
    HeapBlock column = new HeapBlock(zero, c.complex(), 0, c.rows(), 1, 0, 0, false);
    HeapBlock row = new HeapBlock(zero, c.complex(), 0, 1, c.cols(), 0, 0, false);
    gemm(alpha, column, row, beta, c, lowerOnly);
  }

  @Override
  public void solveLower(Block l, boolean unitDiagonal, Block b) {
    engine(b.dtype(), Substitution.work(b)).substitution.solve(l, unitDiagonal, b);
  }

  @Override
  public void transposingCopy(Block source, Block target) {
    TransposingCopy.copy(engine(source.dtype(), 0).team, source, target);
  }

  @Override
  public void sum(Block row, Block target) {
    engine(row.dtype(), row.cols()).pairwiseSum.sum(row, target);
  }

  private Engine engine(DType dtype, long work) {
    Engine engine = Precision.isSingle(dtype) ? singles : doubles;
    engine.team.precision.expect(work + COST_OF_A_CALL);
    return engine;
  }

  /** The drivers of one precision. */
  private static final class Engine {
    final Team team;
    final Substitution substitution;
    final PairwiseSum pairwiseSum;

    Engine(Team team) {
      this.team = team;
      substitution = new Substitution(team);
      pairwiseSum = new PairwiseSum(team);
    }
  }
}
