/** The checks and the pieces of kernels that all families share. */
@NullMarked
package org.tornadolinalg.internal.ops.support;

import org.jspecify.annotations.NullMarked;
