/** Element functions and arithmetic, applied to broadcast operands. */
@NullMarked
package org.tornadolinalg.internal.ops.map;

import org.jspecify.annotations.NullMarked;
