package org.tornadolinalg.internal.ops.fit;

import java.util.Optional;
import org.tornadolinalg.DType;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.RoutineLaunch;
import org.tornadolinalg.internal.runtime.Strided;
import org.tornadolinalg.internal.spi.Routine;

/**
 * The QR of a very tall matrix by a tree of bands, which reads it once and never holds Q.
 *
 * @param r general, with zeros below its diagonal
 * @param rotated the first rows of {@code Qᴴ·B}
 */
record SlenderQr(Strided r, Strided rotated) {
  private static final int BAND_BYTES = 288 << 10;

  /** A band has at least so many times the rows that it leaves. */
  private static final int SLENDER = 4;

  /** Returns nothing unless the device has the routine, and the operands suit it as they are. */
  static Optional<SlenderQr> of(Operand matrix, Operand sides, DType dtype, Scaling scaling) {
    int n = matrix.cols();
    long bandRows = BAND_BYTES / (((long) n + sides.cols()) * dtype.byteSize());
    if (!matrix.engine().offers(Routine.QR_BANDS, dtype)
        || !takesAsTheyAre(matrix, sides, dtype)
        || !isOrdinary(scaling.factor(), dtype)
        || bandRows < (long) SLENDER * n
        || matrix.rows() < 2 * bandRows) {
      return Optional.empty();
    }
    SlenderQr qr = new SlenderQr((Strided) matrix, (Strided) sides);
    while (qr.r.rows() > n) {
      long bands = Math.ceilDiv(qr.r.rows(), bandRows);
      Strided stacked = matrix.engine().matrix(dtype, bands * n, n + sides.cols());
      if (!RoutineLaunch.of(Routine.QR_BANDS, stacked, qr.r, qr.rotated).tryRun()) {
        return Optional.empty();
      }
      qr = new SlenderQr(stacked.columnRange(0, n), stacked.columnRange(n, stacked.cols()));
    }
    return Optional.of(qr);
  }

  /** Returns whether the operands need no conversion. */
  static boolean takesAsTheyAre(Operand matrix, Operand sides, DType dtype) {
    return matrix instanceof Strided a
        && sides instanceof Strided b
        && a.isGeneral()
        && b.isGeneral()
        && a.dtype() == dtype
        && b.dtype() == dtype
        && !b.isEmpty();
  }

  /** Returns whether products of two such sizes, and their rounding errors, stay in range. */
  static boolean isOrdinary(double size, DType dtype) {
    return Math.abs(Math.getExponent(size)) <= (dtype.realType() == DType.F32 ? 24 : 200);
  }
}
