/** What stands between operations and a device: operands, memory, the kernel cache, tracing. */
@NullMarked
package org.tornadolinalg.internal.runtime;

import org.jspecify.annotations.NullMarked;
