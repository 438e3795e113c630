package org.tornadolinalg.internal.ops.fit;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Builder;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.kernel.lang.Var;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.support.Compensated;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Iterative refinement of a least-squares solution for {@code S = A·D}: {@code Y += R⁻¹·R⁻ᴴ·Sᴴ·(B -
 * S·Y)}, with both products summed in twice the precision. Without it the last correct digit of an
 * ill-conditioned fit depends on the order in which a device adds. With S scaled, and {@link
 * Headroom} around B, no product or error term leaves the range.
 */
final class Refinement {
  private static final Kernel PRODUCT =
      Kernel.perElement("exact_product", 2, Refinement::defineProduct);

  /** Where splitting a number overflowed, the correction is left out. */
  private static final Kernel CORRECT =
      Kernel.perElement(
          "add_correction",
          2,
          k -> {
            Mat x = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val correction = k.operand().load(i, j);
            Val slight = k.operand().load(j).times(Math.pow(x.dtype().epsilon(), 0.75));
            FlagWord.take(k).raiseIf(correction.magnitude().greaterThan(slight));
            k.when(correction.isFinite(), () -> x.store(i, j, x.load(i, j).plus(correction)));
          });

  private static final Kernel DROP_NOISE =
      Kernel.perElement(
          "drop_noise",
          2,
          k -> {
            Mat y = k.operand();
            Val i = k.index(0);
            Val j = k.index(1);
            Val noise = k.operand().load(j).times(4 * y.dtype().epsilon());
            k.when(
                y.load(i, j).magnitude().lessThan(noise),
                () -> y.store(i, j, k.constant(y.dtype(), 0)));
          });

  /** Two steps get the large coefficients to their last bit, and the third finds what is left. */
  private static final int MOST_STEPS = 3;

  private final Strided scaled;
  private final Strided r;
  private final Operand b;

  Refinement(ScaledQr qr, Operand a, Operand b) {
    scaled = a.engine().matrix(qr.r().dtype(), a.rows(), a.cols());
    Matmuls.scaleRows(qr.scales(), a.transposed(), scaled.transposed());
    r = qr.r().as(Structure.UPPER);
    this.b = b;
  }

  /** Refines in place, until a step moves only the last quarter of the digits. */
  void improve(Strided y) {
    for (int step = 0; step < MOST_STEPS; step++) {
      if (!step(y).isRaised()) {
        return;
      }
    }
  }

  /** Returns a flag that is raised if the step moved more than that. */
  private Flags.Flag step(Strided y) {
    try (Frame _ = y.engine().frame()) {
      Strided residual = Workspaces.sides(b, y.dtype());
      Launch.of(PRODUCT, residual, scaled, y).integers(1).over(residual.rows(), residual.cols());
      Strided step = Copies.allocate(y.engine(), y.dtype(), y.rows(), y.cols());
      Launch.of(PRODUCT, step, scaled.adjoint(), residual).integers(0).over(y.rows(), y.cols());
      Workspaces.substitute(r.adjoint(), step);
      Workspaces.substitute(r, step);
      Strided sizes = Norms.infinity(y, Along.DOWN);
      Flags.Flag moved = y.engine().flags().next();
      Launch.of(CORRECT, y, step, sizes, moved.word())
          .integers(moved.ticket())
          .over(y.rows(), y.cols());
      return moved;
    }
  }

  /**
   * Refines until a coefficient that should be 0 is, where steps alone would only shrink it. Each
   * starts without the coefficients that may be noise, and brings back those that B asks for.
   */
  void settle(Strided y) {
    for (int step = 0; step < MOST_STEPS; step++) {
      Launch.of(DROP_NOISE, y, Norms.infinity(y, Along.DOWN)).over(y.rows(), y.cols());
      step(y);
    }
  }

  /** Writes {@code A·B}, or with the scalar set takes it from what is there. */
  private static void defineProduct(Builder k) {
    Mat out = k.operand();
    Mat a = k.operand();
    Mat b = k.operand();
    Val subtracts = k.scalar(DType.BOOL);
    Val i = k.index(0);
    Val j = k.index(1);
    Val zero = k.constant(out.dtype(), 0);
    Val start = k.guarded(subtracts, () -> out.load(i, j).negate(), zero);
    Sum real = new Sum(k.variable(start.real()), k.variable(zero.real()));
    Sum imag = new Sum(k.variable(start.imag()), k.variable(zero.real()));
    k.loop(
        a.cols(),
        p -> {
          Val left = a.loadWidened(i, p, out.dtype());
          Val right = b.load(p, j);
          real.addProduct(left.real(), right.real());
          if (right.isComplex()) {
            imag.addProduct(left.real(), right.imag());
          }
          if (left.isComplex()) {
            real.addProduct(left.imag().negate(), right.imag());
            imag.addProduct(left.imag(), right.real());
          }
        });
    Val total = zero.isComplex() ? Val.complex(real.value(), imag.value()) : real.value();
    out.store(i, j, subtracts.select(total.negate(), total));
  }

  /** A real sum beside its rounding errors: Dekker's exact product and Knuth's exact sum. */
  private record Sum(Var sum, Var error) {
    void addProduct(Val x, Val y) {
      Val product = x.times(y);
      Val xHigh = highHalf(x);
      Val yHigh = highHalf(y);
      Val xLow = x.minus(xHigh);
      Val yLow = y.minus(yHigh);
      Val lostInProduct =
          xHigh
              .times(yHigh)
              .minus(product)
              .plus(xHigh.times(yLow))
              .plus(xLow.times(yHigh))
              .plus(xLow.times(yLow));
      Compensated next = new Compensated(sum.get(), lostInProduct).plus(product);
      sum.set(next.sum());
      error.add(next.error());
    }

    Val value() {
      return sum.get().plus(error.get());
    }

    private static Val highHalf(Val x) {
      Val spread = x.times(x.dtype() == DType.F32 ? 0x1p12 + 1 : 0x1p27 + 1);
      return spread.minus(spread.minus(x));
    }
  }
}
