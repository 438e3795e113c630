/** Reductions and scans. */
@NullMarked
package org.tornadolinalg.internal.ops.reduce;

import org.jspecify.annotations.NullMarked;
