package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.NotConvergedException;
import org.tornadolinalg.internal.kernel.lang.Cells;
import org.tornadolinalg.internal.kernel.lang.Complexes;
import org.tornadolinalg.internal.kernel.lang.Group;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.runtime.Engine;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * One-sided Jacobi: rotates pairs of columns until all are orthogonal. A work group takes two
 * blocks of columns and rotates every pair between them; a round-robin tournament of the blocks is
 * a sweep.
 */
final class Jacobi {
  private static final int LANES = 32;
  private static final int MOST_SWEEPS = 60;

  private static final Kernel ROTATE = Kernel.perGroup("jacobi", g -> new Jacobi(g).define());

  private record Pair(Val first, Val second) {}

  private final Group g;
  private final Mat a;
  private final FlagWord rotated;
  private final int block;
  private final int lanes;
  private final Cells lengths;
  private final Cells products;
  private final Cells versines;
  private final Cells sines;

  private Jacobi(Group g) {
    this.g = g;
    a = g.operand();
    rotated = FlagWord.take(g);
    block = blockWidth(g.size());
    lanes = g.size() / block;
    lengths = g.shared(a.dtype().complexType(), g.size());
    products = g.shared(a.dtype(), g.size());
    versines = g.shared(a.dtype().realType(), block);
    sines = g.shared(a.dtype(), block);
  }

  /**
   * Makes the columns of the top square orthogonal, with one host read a sweep. Rows below the
   * square undergo the same rotations. The matrix is stored by columns, and scaled near 1.
   */
  static void orthogonalise(String operation, Strided stack) {
    Engine engine = stack.engine();
    int n = stack.cols();
    int groups = Math.ceilDiv(n, 2 * blockWidth(engine.description().groupSize()));
    double tolerance = Math.max(4, Math.sqrt(n) / 4) * stack.dtype().epsilon();
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      Flags.Flag rotated = engine.flags().next();
      for (int step = 0; step < 2 * groups - 1; step++) {
        engine.checkInterrupt(operation);
        Launch.of(ROTATE, stack, rotated.word())
            .integers(rotated.ticket(), step, 2L * groups)
            .reals(tolerance)
            .over(groups);
      }
      if (!rotated.isRaised()) {
        return;
      }
    }
    throw new NotConvergedException(
        "%s of a %d×%d matrix did not converge in %d sweeps"
            .formatted(operation, n, n, MOST_SWEEPS));
  }

  private static int blockWidth(int groupSize) {
    return Math.max(1, groupSize / LANES);
  }

  private void define() {
    Val step = g.intScalar();
    Pair blocks = tournament(step, g.index(0), g.intScalar());
    Val tolerance = g.scalar(a.dtype().realType());
    // A sweep's first step also rotates the pairs within each block.
    Val within = step.equalTo(0);
    g.loop(
        within.select(g.integer(2 * block - 1), g.integer(block)),
        round -> {
          g.phase(me -> measure(me, columns(me, blocks, round, within)));
          g.forEach(g.integer(block), pair -> chooseRotation(pair, tolerance));
          g.phase(me -> rotate(me, columns(me, blocks, round, within)));
        });
  }

  /** The players who meet at a table in a round: the last stays seated, and the rest circle. */
  private static Pair tournament(Val round, Val table, Val players) {
    Val circle = players.minus(1);
    Val first = table.equalTo(0).select(circle, round.plus(table).rem(circle));
    return new Pair(first, round.minus(table).plus(circle).rem(circle));
  }

  private Pair columns(Val me, Pair blocks, Val round, Val within) {
    Val table = pairOf(me);
    Pair any = tournament(round, table, g.integer(2 * block));
    Val first = within.select(any.first, table);
    Val second = within.select(any.second, table.plus(round).and(block - 1).plus(block));
    return new Pair(column(first, blocks), column(second, blocks));
  }

  private Val column(Val local, Pair blocks) {
    return local
        .lessThan(block)
        .select(blocks.first, blocks.second)
        .times(block)
        .plus(local.and(block - 1));
  }

  private Val pairOf(Val me) {
    return me.shiftRight(Integer.numberOfTrailingZeros(lanes));
  }

  private void measure(Val me, Pair columns) {
    Val exist = columns.first.max(columns.second).lessThan(a.cols());
    Var squares = g.variable(g.constant(lengths.dtype(), 0));
    Var product = g.variable(g.constant(a.dtype(), 0));
    g.loop(
        me.and(lanes - 1),
        exist.select(a.cols(), g.integer(0)),
        g.integer(lanes),
        i -> {
          Val x = a.load(i, columns.first);
          Val y = a.load(i, columns.second);
          squares.add(Val.complex(x.abs2(), y.abs2()));
          product.add(x.conj().times(y));
        });
    lengths.store(me, squares.get());
    products.store(me, product.get());
  }

  private void chooseRotation(Val pair, Val tolerance) {
    Val squares = total(lengths, pair);
    Val product = total(products, pair);
    Val size = product.abs();
    // A column far below the rounding errors of the rest counts as zero, or it would shrink for
    // ever.
    double negligible = Math.pow(a.dtype().epsilon() / 16, 2);
    Val needed =
        size.greaterThan(tolerance.times(squares.real().sqrt()).times(squares.imag().sqrt()))
            .and(squares.real().min(squares.imag()).greaterThan(negligible));
    Val cotangent = squares.imag().minus(squares.real()).div(size.times(2));
    Val steepness = cotangent.abs().plus(Complexes.hypot(size.number(1), cotangent));
    Val tangent = cotangent.lessThan(0).select(size.number(-1), size.number(1)).div(steepness);
    Val cosine = size.number(1).div(tangent.abs2().plus(1).sqrt());
    versines.store(pair, cosine.times(tangent).abs2().div(cosine.plus(1)));
    sines.store(
        pair, needed.select(product.div(size).times(cosine.times(tangent)), size.number(0)));
    rotated.raiseIf(needed);
  }

  private Val total(Cells cells, Val pair) {
    Var sum = g.variable(g.constant(cells.dtype(), 0));
    g.loop(pair.times(lanes), pair.plus(1).times(lanes), n -> sum.add(cells.load(n)));
    return sum.get();
  }

  /**
   * Works with 1 - cos. The cosine of a small angle rounds up to 1, which over thousands of
   * rotations would lengthen every column.
   */
  private void rotate(Val me, Pair columns) {
    Val versine = versines.load(pairOf(me));
    Val sine = sines.load(pairOf(me));
    g.loop(
        me.and(lanes - 1),
        sine.equalTo(0).select(g.integer(0), a.rows()),
        g.integer(lanes),
        i -> {
          Val x = a.load(i, columns.first);
          Val y = a.load(i, columns.second);
          a.store(i, columns.first, x.minus(x.times(versine).plus(y.times(sine.conj()))));
          a.store(i, columns.second, y.plus(x.times(sine).minus(y.times(versine))));
        });
  }
}
