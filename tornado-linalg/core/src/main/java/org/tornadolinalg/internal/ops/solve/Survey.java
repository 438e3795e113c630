package org.tornadolinalg.internal.ops.solve;

import java.util.OptionalInt;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/**
 * What one pass over the triangular factors of a square matrix tells, in one launch and one host
 * read.
 *
 * @param weakest the index of the first of the smallest pivots
 * @param smallest that pivot's size, or NaN if any pivot is not finite
 * @param largest the size of U's largest entry, over that of the largest row unless rows were
 *     scaled
 * @param response the 1-norm of {@code (L·U)⁻ᵀ·z}, for entries of z near ±1 that make it grow
 * @param spread the largest size of a row over the smallest, or NaN if one is
 * @param signs the signs of that solution, conjugated
 */
record Survey(
    int weakest, double smallest, double largest, double response, double spread, Strided signs) {
  /** In ordinary elimination no entry of U outgrows a whole row's sum, let alone so many times. */
  private static final double MOST_GROWTH = 16;

  /** Rows within this factor of each other are as good as equal. */
  private static final double EVEN_SPREAD = 0x1p8;

  /** From this condition number times epsilon on, no digit of a solution can be right. */
  private static final double HOPELESS = 0.5;

  private static final int FINDINGS = 5;

  private static final Kernel SURVEY = Kernel.perGroup("survey_factors", Survey::define);

  /**
   * Takes U, and below its diagonal L.
   *
   * @param scaled whether the rows were divided by their {@link RowSizes}; only then does the
   *     response mean anything
   */
  static Survey of(Strided packed, Strided rowSizes, boolean scaled) {
    Engine engine = packed.engine();
    Strided findings = engine.vector(rowSizes.dtype(), FINDINGS);
    Strided vectors = engine.matrixByColumns(packed.dtype(), packed.rows(), 2);
    if (!(packed.isGeneral()
        && RoutineLaunch.of(Routine.SURVEY, findings, vectors.column(0), packed, rowSizes)
            .flag(scaled)
            .tryRun())) {
      Launch.of(SURVEY, findings, vectors, packed, rowSizes).integers(scaled ? 1 : 0).over(1);
    }
    HostArray found = Scalars.read(findings);
    return new Survey(
        (int) found.getDouble(0),
        found.getDouble(1),
        found.getDouble(2),
        found.getDouble(3),
        found.getDouble(4),
        vectors.column(0));
  }

  OptionalInt zeroPivot() {
    return smallest == 0 ? OptionalInt.of(weakest) : OptionalInt.empty();
  }

  /** Returns whether the factors are finite, and small enough to be accurate. */
  boolean isStable() {
    return !Double.isNaN(smallest) && largest <= MOST_GROWTH * RowSizes.SCALED_NORM;
  }

  boolean hasEvenRows() {
    return spread <= EVEN_SPREAD;
  }

  /**
   * Estimates the condition number in the ∞-norm. The response tends to overstate it, and is taken
   * where it is far from mattering; otherwise one step of Hager's method gives a close lower bound.
   */
  double condition(Strided packed) {
    if (!(smallest > 0 && Double.isFinite(response))) {
      return Double.POSITIVE_INFINITY;
    }
    double rough = response * RowSizes.SCALED_NORM;
    if (rough < Math.pow(packed.dtype().epsilon(), -0.75)) {
      return rough;
    }
    Workspaces.substitute(packed.as(Structure.UNIT_LOWER), signs);
    Workspaces.substitute(packed.as(Structure.UPPER), signs);
    double norm = Scalars.readDouble(Magnitude.largest(signs));
    return Double.isNaN(norm) ? Double.POSITIVE_INFINITY : norm * RowSizes.SCALED_NORM;
  }

  static boolean leavesDigits(double condition, DType dtype) {
    return condition * dtype.epsilon() < HOPELESS;
  }

  /** Both substitutions take multiples of the factors' rows, so that they walk along memory. */
  private static void define(Group g) {
    Mat findings = g.operand();
    Mat vectors = g.operand();
    Mat packed = g.operand();
    Mat rowSizes = g.operand();
    Val scaled = g.scalar(DType.BOOL);
    Val n = packed.rows();
    Val pending = g.integer(0);
    Val solved = g.integer(1);
    Val stride = g.integer(g.size());
    Cells largest = g.shared(findings.dtype(), g.size());
    g.phase(
        me -> {
          largest.store(me, g.constant(findings.dtype(), 0));
          g.loop(me, n, stride, c -> vectors.store(c, pending, g.constant(packed.dtype(), 0)));
        });
    g.loop(
        n,
        j ->
            g.phase(
                me -> {
                  Val pivot = packed.load(j, j);
                  Val x = enlarged(vectors.load(j, pending), j).div(pivot);
                  Var most = g.variable(largest.load(me).max(pivot.magnitude()));
                  g.loop(
                      j.plus(me).plus(1),
                      n,
                      stride,
                      c -> {
                        Val entry = packed.load(j, c);
                        g.when(
                            entry.magnitude().greaterThan(most.get()),
                            () -> most.set(entry.magnitude()));
                        vectors.store(c, pending, vectors.load(c, pending).minus(entry.times(x)));
                      });
                  largest.store(me, most.get());
                  g.when(me.equalTo(0), () -> vectors.store(j, solved, x));
                }));
    g.loop(
        scaled.select(n, g.integer(0)),
        step ->
            g.phase(
                me -> {
                  Val j = n.minus(step).minus(1);
                  Val x = vectors.load(j, solved);
                  g.loop(
                      me,
                      j,
                      stride,
                      c ->
                          vectors.store(
                              c,
                              solved,
                              vectors.load(c, solved).minus(packed.load(j, c).times(x))));
                  g.when(me.equalTo(0), () -> vectors.store(j, pending, sign(x).conj()));
                }));
    g.combine(largest, g.size(), Val::max);
    g.once(
        () -> {
          Val largestRow = summarise(g, findings, vectors, packed, rowSizes);
          findings.store(2, scaled.select(largest.load(0), largest.load(0).div(largestRow)));
        });
  }

  /** Stores what the diagonal and the vectors tell, and returns the largest size of a row. */
  private static Val summarise(Group g, Mat findings, Mat vectors, Mat packed, Mat rowSizes) {
    Var weakest = g.variable(g.integer(0));
    Var smallest = g.variable(packed.load(0).magnitude());
    Var response = g.variable(g.constant(findings.dtype(), 0));
    Var least = g.variable(rowSizes.load(0));
    Var most = g.variable(rowSizes.load(0));
    g.loop(
        packed.rows(),
        j -> {
          Val pivot = packed.load(j, j).magnitude();
          weakest.set(pivot.lessThan(smallest.get()).select(j, weakest.get()));
          smallest.set(
              smallest.get().min(pivot.isFinite().select(pivot, pivot.number(Double.NaN))));
          response.add(vectors.load(j, g.integer(1)).magnitude());
          least.set(least.get().min(rowSizes.load(j)));
          most.set(most.get().max(rowSizes.load(j)));
        });
    findings.store(0, weakest.get());
    findings.store(1, smallest.get());
    findings.store(3, response.get());
    findings.store(4, most.get().div(least.get()));
    return most.get();
  }

  /** Adds the entry of a right-hand side, near 1 in size, that takes a number furthest from 0. */
  static Val enlarged(Val x, Val index) {
    return x.plus(sign(x).times(irregular(index, x)));
  }

  private static Val sign(Val x) {
    return x.equalTo(0).select(x.number(1), x.div(x.abs()));
  }

  /** A number between ½ and 1, with no pattern that a structured matrix could cancel. */
  private static Val irregular(Val index, Val model) {
    Val low = index.and(1023);
    Val scrambled = low.times(low.plus(1)).shiftRight(1).times(1597).and(1023);
    return scrambled.cast(model.dtype().realType()).div(-2048).plus(1);
  }
}
