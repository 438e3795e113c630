package org.tornadolinalg.internal.spi;

import org.jspecify.annotations.Nullable;

/**
 * Spectral decompositions that a device runs faster than the portable Jacobi kernels.
 *
 * <p>Matrices are square, not empty, finite, of one floating type, and scaled so that their largest
 * entry is near 1 or all are 0. {@code values} is a column of the matching real type. The rules of
 * {@link Primitives} hold. Each method returns false if an iteration reached its cap.
 */
public interface Decompositions {
  /**
   * Factors {@code A = U·diag(values)·Vᴴ}, values descending, with unitary U and V even when A is
   * singular. {@code u} and {@code v} are both null when only the values are wanted.
   */
  boolean svd(Block a, Block values, @Nullable Block u, @Nullable Block v);

  /**
   * Factors {@code A = V·diag(values)·Vᴴ}, values ascending. Both halves of A are stored. {@code
   * vectors} is null when only the values are wanted.
   */
  boolean eigh(Block a, Block values, @Nullable Block vectors);
}
