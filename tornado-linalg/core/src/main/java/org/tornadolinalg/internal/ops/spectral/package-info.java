/** Singular values, eigenvalues, and what is computed from them. */
@NullMarked
package org.tornadolinalg.internal.ops.spectral;

import org.jspecify.annotations.NullMarked;
