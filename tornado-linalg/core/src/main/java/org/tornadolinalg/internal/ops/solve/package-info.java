/** Cholesky and LU factorisations, linear systems, determinants and matrix functions. */
@NullMarked
package org.tornadolinalg.internal.ops.solve;

import org.jspecify.annotations.NullMarked;
