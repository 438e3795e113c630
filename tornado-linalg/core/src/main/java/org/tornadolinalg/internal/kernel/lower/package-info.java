/** Lowering of kernel trees to bytecode, and the part of it that all devices share. */
@NullMarked
package org.tornadolinalg.internal.kernel.lower;

import org.jspecify.annotations.NullMarked;
