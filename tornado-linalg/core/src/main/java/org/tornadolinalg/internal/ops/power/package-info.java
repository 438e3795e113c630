/** Whole powers and the exponential of a matrix. */
@NullMarked
package org.tornadolinalg.internal.ops.power;

import org.jspecify.annotations.NullMarked;
