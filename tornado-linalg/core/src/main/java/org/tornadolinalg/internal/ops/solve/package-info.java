/** Cholesky and LU factorisations, square systems and determinants. */
@NullMarked
package org.tornadolinalg.internal.ops.solve;

import org.jspecify.annotations.NullMarked;
