package org.tornadolinalg.internal.ops.power;

import org.tornadolinalg.DType;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.product.Matmuls;
import org.tornadolinalg.internal.ops.solve.Systems;
import org.tornadolinalg.internal.ops.support.Checks;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/** Whole powers of a square matrix, by repeated squaring. */
public final class MatrixPowers {
  private static final String OPERATION = "matrixPower";

  private MatrixPowers() {}

  /** Returns new memory: diagonal, triangular or a Kronecker product if A is. */
  public static Operand power(Operand a, int exponent) {
    Checks.square(OPERATION, a);
    DType dtype = a.dtype().floatingType();
    Operand base = exponent < 0 ? Systems.inverse(OPERATION, a) : a;
    long times = Math.abs((long) exponent);
    return base instanceof Product product && Checks.hasSquareFactors(product)
        ? product.map(factor -> power(factor, times, dtype))
        : power(base, times, dtype);
  }

  private static Strided power(Operand a, long exponent, DType dtype) {
    Strided result = allocate(a, dtype);
    if (exponent == 0) {
      if (result.structure() == Structure.DIAGONAL) {
        Fills.fill(result.storedDiagonal(), 1, 0);
      } else {
        Fills.identity(result.as(Structure.GENERAL));
      }
      return result;
    }
    Copies.write(a, memoryOf(result));
    if (exponent == 1) {
      return result;
    }
    Strided base = allocate(a, dtype);
    Copies.write(a, memoryOf(base));
    Strided spare = allocate(a, dtype);
    for (long bit = Long.highestOneBit(exponent) / 2; bit > 0; bit /= 2) {
      multiply(OPERATION, result, result, spare);
      if ((exponent & bit) != 0) {
        multiply(OPERATION, spare, base, result);
      } else {
        Strided square = spare;
        spare = result;
        result = square;
      }
    }
    return result;
  }

  /** Allocates a matrix of the structure that A's powers have. */
  private static Strided allocate(Operand a, DType dtype) {
    if (a.structure() == Structure.DIAGONAL) {
      return Copies.allocateLike(a, dtype);
    }
    Strided square = a.engine().matrix(dtype, a.rows(), a.rows());
    return a.structure().isTriangular() ? square.as(a.structure()) : square;
  }

  private static Strided memoryOf(Strided a) {
    return a.structure() == Structure.DIAGONAL ? a : a.as(Structure.GENERAL);
  }

  /** Writes the product of two matrices into a third. All have one structure. */
  static void multiply(String operation, Strided left, Strided right, Strided out) {
    out.engine().checkInterrupt(operation);
    if (out.structure() == Structure.DIAGONAL) {
      Matmuls.write(left, right.storedDiagonal(), out.storedDiagonal());
    } else {
      Matmuls.write(left, right, memoryOf(out));
    }
  }
}
