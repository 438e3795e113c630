/** Triangular and orthogonal factorisations, and what is solved with them. */
@NullMarked
package org.tornadolinalg.internal.ops.factor;

import org.jspecify.annotations.NullMarked;
