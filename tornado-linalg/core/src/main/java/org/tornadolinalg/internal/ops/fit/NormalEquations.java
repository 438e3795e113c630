package org.tornadolinalg.internal.ops.fit;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.factor.Workspaces;
import org.tornadolinalg.internal.ops.product.Gemm;
import org.tornadolinalg.internal.ops.product.Krons;
import org.tornadolinalg.internal.ops.reduce.Along;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.reduce.Norms;
import org.tornadolinalg.internal.ops.solve.Choleskys;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Strided;

/**
 * Least squares through {@code AᴴA = RᴴR}, which for a very tall matrix is one product. The first
 * solution errs by κ²·ε, and a correction from its residual squares that. So it is as accurate as
 * QR where κ³·ε is below 1, which the caller must see from R.
 *
 * @param r general, with zeros below its diagonal
 * @param scaling that of A's longest column, which spares a pass over A
 */
record NormalEquations(Strided a, Strided b, Strided r, Scaling scaling) {
  /** Below these, QR is about as fast, and a failed attempt would weigh more. */
  private static final int FEWEST_ROWS = 4096;

  private static final int FEWEST_ROWS_PER_COLUMN = 16;

  /** A solution as a new matrix, and a residual whose columns are as long as its own, if known. */
  record Solved(Strided x, Optional<Strided> residual) {}

  /** Returns nothing unless the operands suit it as they are, and there is an R. */
  static Optional<NormalEquations> of(Operand matrix, Operand sides, DType dtype) {
    int n = matrix.cols();
    if (matrix.rows() < Math.max(FEWEST_ROWS, (long) FEWEST_ROWS_PER_COLUMN * n)
        || !SlenderQr.takesAsTheyAre(matrix, sides, dtype)
        || sides.cols() > n
        || !hasOrdinaryColumns(sides, dtype)) {
      return Optional.empty();
    }
    Strided gram = Fills.zeros(matrix.engine().matrix(dtype, n, n));
    Gemm.updateLower(1, matrix.adjoint(), matrix, 0, gram);
    double longest = Math.sqrt(Scalars.readDouble(Magnitude.largest(gram.diagonal(), dtype)));
    if (!SlenderQr.isOrdinary(longest, dtype)) {
      return Optional.empty();
    }
    Choleskys.Outcome outcome = Choleskys.factor(gram.as(Structure.HERMITIAN_LOWER));
    if (outcome.failure().isPresent()) {
      return Optional.empty();
    }
    Strided r = Copies.dense(outcome.lower().adjoint(), dtype);
    return Optional.of(
        new NormalEquations((Strided) matrix, (Strided) sides, r, Scaling.forSize(longest, dtype)));
  }

  private static boolean hasOrdinaryColumns(Operand b, DType dtype) {
    HostArray sizes = Scalars.read(Norms.infinity(b, Along.DOWN));
    return IntStream.range(0, b.cols())
        .mapToDouble(sizes::getDouble)
        .allMatch(size -> size == 0 || SlenderQr.isOrdinary(size, dtype));
  }

  Solved solve() {
    Strided x = substituteBack(projection(b));
    Strided residual = Workspaces.sides(b, b.dtype());
    Gemm.update(-1, a, x, 1, residual);
    Strided removable = projection(residual);
    boolean keepsLengths = isNegligible(removable, residual);
    Krons.addKron(1, List.of(substituteBack(removable)), x);
    return new Solved(x, Optional.of(residual).filter(_ -> keepsLengths));
  }

  /** Returns {@code Qᴴ} times the sides, where {@code Q = A·R⁻¹}. */
  private Strided projection(Strided sides) {
    Strided y = Copies.allocate(a.engine(), a.dtype(), a.cols(), sides.cols());
    Gemm.update(1, a.adjoint(), sides, 0, y);
    Workspaces.substitute(r.adjoint().as(Structure.LOWER), y);
    return y;
  }

  private Strided substituteBack(Strided y) {
    Workspaces.substitute(r.as(Structure.UPPER), y);
    return y;
  }

  /** What remains is at right angles to the part, so a length changes by its square only. */
  private static boolean isNegligible(Strided part, Strided whole) {
    HostArray parts = Scalars.read(Norms.two(part, Along.DOWN));
    HostArray wholes = Scalars.read(Norms.two(whole, Along.DOWN));
    double share = Math.sqrt(whole.dtype().epsilon());
    return IntStream.range(0, whole.cols())
        .allMatch(j -> parts.getDouble(j) <= share * wholes.getDouble(j));
  }
}
