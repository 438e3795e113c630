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
import org.tornadolinalg.internal.ops.support.Compensated;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * One step of iterative refinement of a least-squares solution: {@code X += D·R⁻¹·R⁻ᴴ·D·Aᴴ·(B -
 * A·X)}, with both products summed in twice the precision. Without it the last correct digit of an
 * ill-conditioned fit depends on the order in which a device adds.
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
            Val correction = k.operand().load(i, j).times(k.operand().load(i));
            k.when(correction.isFinite(), () -> x.store(i, j, x.load(i, j).plus(correction)));
          });

  private Refinement() {}

  /** Improves, in place, the solution that the factors of A gave. */
  static void improve(ScaledQr qr, Operand a, Operand b, Strided x) {
    Strided residual = Workspaces.sides(b, x.dtype());
    Launch.of(PRODUCT, residual, a, x).integers(1).over(residual.rows(), residual.cols());
    // With its columns scaled, A cannot make the next products overflow or underflow.
    Strided scaled = a.engine().matrix(qr.r().dtype(), a.rows(), a.cols());
    Matmuls.scaleRows(qr.scales(), a.transposed(), scaled.transposed());
    Strided step = Copies.allocate(a.engine(), x.dtype(), x.rows(), x.cols());
    Launch.of(PRODUCT, step, scaled.adjoint(), residual).integers(0).over(x.rows(), x.cols());
    Strided r = qr.r().as(Structure.UPPER);
    Workspaces.substitute(r.adjoint(), step);
    Workspaces.substitute(r, step);
    Launch.of(CORRECT, x, step, qr.scales()).over(x.rows(), x.cols());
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
