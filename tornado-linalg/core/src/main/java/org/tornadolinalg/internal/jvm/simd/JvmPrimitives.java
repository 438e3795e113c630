package org.tornadolinalg.internal.jvm.simd;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.jvm.loops.Precision;
import org.tornadolinalg.internal.jvm.threads.Workers;
import org.tornadolinalg.internal.spi.Routine;

/**
 * The primitives of the jvm device. They need no JVM flag, and use the Vector API if it is there,
 * from the moment that it has been compiled. Results have the same bits either way, on any number
 * of threads.
 *
 * <p>An instance owns scratch memory, so it takes one call at a time, or one from each task of its
 * workers.
 */
public final class JvmPrimitives {
  /** What even the smallest call costs, in multiply-adds. */
  private static final int COST_OF_A_CALL = 1000;

  private final Team singles;
  private final Team doubles;

  /** Makes primitives that run on {@code workers}. This starts no thread. */
  public JvmPrimitives(Workers workers) {
    this(workers, Precision.SINGLE, Precision.DOUBLE);
  }

  JvmPrimitives(Workers workers, Precision singlePrecision, Precision doublePrecision) {
    singles = new Team(singlePrecision, workers);
    doubles = new Team(doublePrecision, workers);
  }

  /**
   * Has the vector routines for a type compiled now, and waits. Otherwise that happens in the
   * background, once enough work has been seen. Returns at once without the Vector API.
   */
  public void warmUp(DType dtype) {
    if (dtype.isFloating()) {
      team(dtype, 0).precision.warmUp();
    }
  }

  /** See {@link Routine#GEMM}. Here, what lies above the diagonal is left as it is. */
  public void gemm(double alpha, Block a, Block b, double beta, Block c, boolean lowerOnly) {
    Team team = team(c.dtype(), ParallelGemm.work(a, c));
    ParallelGemm.multiply(team, alpha, a, b, beta, c, lowerOnly ? Part.LOWER : Part.ALL);
  }

  /**
   * Sets {@code C = A·B} on one worker. C is stored by columns, and may be A or B: with sides of at
   * most 256, {@link PackedGemm} packs each entry before its place is written.
   */
  public void multiplyInPlace(Block a, Block b, Block c) {
    Team team = team(c.dtype(), ParallelGemm.work(a, c));
    new PackedGemm(1, b.transposed(), a.transposed(), 0, c.transposed(), Part.ALL)
        .multiply(team.own(), 0, c.cols(), 0, c.rows());
  }

  /** See {@link Routine#SOLVE_TRIANGULAR}. */
  public void solveTriangular(Block t, boolean upper, boolean unitDiagonal, Block b) {
    Team team = team(b.dtype(), BandSubstitution.work(b));
    if (b.cols() == 1 && t.data().isNative() && (t.colStride() == 1 || t.rowStride() == 1)) {
      VectorSubstitution.solve(team.own(), t, upper, unitDiagonal, b);
    } else {
      new BandSubstitution(team.own(), upper ? t.reversed() : t, unitDiagonal)
          .solve(team, upper ? b.upsideDown() : b);
    }
  }

  /** Takes a matrix with no more columns than rows; unless those are few, it is stored by rows. */
  public void factorLu(Block a, int[] pivots) {
    ParallelLu.factor(team(a.dtype(), (long) a.rows() * a.cols() * a.cols() / 2), a, pivots);
  }

  public boolean isHermitian(Block a) {
    return MirrorCheck.isHermitian(team(a.dtype(), (long) a.rows() * a.rows()), a);
  }

  /** See {@link Routine#MEASURE_ROWS}. */
  public void measureRows(Block a, boolean divides, Block target, Block sizes) {
    RowScaling.copy(team(a.dtype(), (long) a.rows() * a.cols()), a, divides, target, sizes);
  }

  /** See {@link Routine#SURVEY}. */
  public void survey(Block packed, Block rowSizes, boolean scaled, Block findings, Block signs) {
    Team team = team(packed.dtype(), (long) packed.rows() * packed.rows());
    FactorSurvey.survey(team, packed, rowSizes, scaled, findings, signs);
  }

  /** Returns the status of {@link Routine#CHOLESKY}. */
  public int factorCholesky(Block source, Block target) {
    long work = (long) target.rows() * target.rows() * target.rows() / 6;
    return PackedCholesky.factor(
        team(target.dtype(), work), source.transposed(), target.transposed());
  }

  public void factorQr(Block panel, Block triangle, Block corner) {
    long work = (long) panel.rows() * panel.cols() * panel.cols();
    PanelQr.factor(team(panel.dtype(), work).own(), panel, triangle, corner);
  }

  public void factorBands(Block stacked, Block a, Block b) {
    BandQr.factor(team(a.dtype(), (long) a.rows() * a.cols() * a.cols()), stacked, a, b);
  }

  public void transposingCopy(Block source, Block target) {
    TransposingCopy.copy(team(source.dtype(), 0), source, target);
  }

  /**
   * See {@link Routine#SUM} and the next six. The rows are contiguous, or for a sum the columns.
   */
  public void reduce(Routine routine, Block x, Block y, Block totals) {
    Team team = team(x.dtype(), (long) x.rows() * x.cols());
    if (x.colStride() == 1) {
      new RowReduction(team).reduce(routine, x, y, totals);
    } else {
      ColumnSums.sum(team, x.transposed(), totals);
    }
  }

  /** Returns what the calling worker multiplies the columns of such a matrix with. */
  public ColumnProducts columnProducts(Block model) {
    return (model.isSingle() ? singles : doubles).own().columnProducts();
  }

  public void runningSums(Block row, Block target) {
    RunningSums.scan(team(row.dtype(), row.cols()), doubles.precision.addCarries, row, target);
  }

  private Team team(DType dtype, long work) {
    Team team = Precision.isSingle(dtype) ? singles : doubles;
    team.precision.expect(work + COST_OF_A_CALL);
    return team;
  }
}
