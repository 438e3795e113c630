package org.tornadolinalg.internal.ops.spectral;

import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.factor.Symmetry;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.runtime.Frame;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * The Hermitian eigendecomposition. Of an operand that passes for Hermitian, the upper half is
 * read.
 */
public final class Eighs {
  /** {@code A = V·diag(values)·Vᴴ}, with the values ascending. */
  public record Factors(Strided values, Strided vectors, Divisors divisors) {
    Factors(Strided values, Strided vectors) {
      this(values, vectors, new Divisors(values, 1));
    }
  }

  private Eighs() {}

  public static Strided values(Operand a) {
    Checks.square(a);
    if (a.isEmpty()) {
      return a.engine().vector(a.dtype().floatingType().realType(), 0);
    }
    if (a instanceof Product product && Symmetry.ON_SCALE_OF_LARGEST.holdsForFactors(product)) {
      return StructuredSpectra.eigenvalues(a);
    }
    if (a.structure() != Structure.DIAGONAL) {
      Checks.storable(a);
    }
    Symmetry.ON_SCALE_OF_LARGEST.require(a);
    if (a.structure() == Structure.DIAGONAL) {
      return StructuredSpectra.eigenvalues(a);
    }
    try (Frame frame = a.engine().frame()) {
      Operand hermitian = hermitian(a);
      Scaling scaling = scaling(a, hermitian);
      return frame.keep(scaling.undo(SquareSpectra.eigenvalues(scaling.copyOf(hermitian))));
    }
  }

  public static Factors decompose(Operand a) {
    Checks.square(a);
    if (a.isEmpty()) {
      return new Factors(values(a), a.engine().matrix(a.dtype().floatingType(), 0, 0));
    }
    Checks.storable(a);
    Symmetry.ON_SCALE_OF_LARGEST.require(a);
    try (Frame frame = a.engine().frame()) {
      Operand hermitian = hermitian(a);
      Scaling scaling = scaling(a, hermitian);
      Factors eigh = SquareSpectra.eigh(scaling.copyOf(hermitian));
      Divisors divisors = Divisors.of(eigh.values, scaling).keptBy(frame);
      return new Factors(frame.keep(scaling.undo(eigh.values)), frame.keep(eigh.vectors), divisors);
    }
  }

  /** The other half has been seen to agree, and a whole matrix is measured faster than a half. */
  private static Scaling scaling(Operand a, Operand hermitian) {
    return Scaling.of(a instanceof Strided ? a : hermitian);
  }

  private static Operand hermitian(Operand a) {
    return a.structure().isHermitian()
        ? a
        : Copies.general(a, a.dtype()).as(Structure.HERMITIAN_UPPER);
  }
}
